use std::cell::RefCell;
use std::rc::Rc;

use universe_sexp::api::ToSexp;

use super::checkpoints::MOST_CHECKPOINTS;
use super::past::MOST_BYTES;
use super::*;
use crate::event::Key;
use crate::program::toy::toy;
use crate::program::{Effects, lent_generator, return_generator};

fn random() -> u64 {
    let mut generator = lent_generator().unwrap();
    let number = generator.below(100);
    return_generator(generator);
    number
}

fn start() -> (History, Program) {
    let program = toy((0, 0), |(sum, bytes), event, _| match event {
        Event::Tick => (sum + random(), bytes),
        Event::Receive(text) => (sum, bytes + text.as_str().unwrap().len()),
        _ => (sum / 2, bytes),
    });
    (History::new(&Header::default(), &program, || 0.0).unwrap(), program)
}

#[derive(Clone, Default)]
struct File(Rc<RefCell<String>>);

impl RecordingSink for File {
    fn write_at(&mut self, offset: usize, text: &str) -> Result<(), Error> {
        let end = self.0.borrow().len().min(offset + text.len());
        self.0.borrow_mut().replace_range(offset..end, text);
        Ok(())
    }

    fn truncate(&mut self, length: usize) -> Result<(), Error> {
        self.0.borrow_mut().truncate(length);
        Ok(())
    }
}

fn state(program: &Program) -> String {
    format!("{:?}", program.machine.state())
}

fn live(history: &mut History, program: &mut Program, event: Event, now: f64) -> String {
    history.before(&event, now).unwrap();
    program.step(&event, &mut Effects::default()).unwrap();
    history.after(program).unwrap();
    history.past.keep_if_due(program, 0.0).unwrap();
    state(program)
}

#[test]
fn any_moment_comes_back_as_it_was_and_the_file_follows_each_rewind() {
    let (mut chance, file) = (fastrand::Rng::with_seed(1), File::default());
    let (mut history, mut program) = start();
    history.copy_to(Box::new(file.clone()), &program).unwrap();
    let (mut states, mut now) = (vec![state(&program)], 0.0);
    for _ in 0..12 {
        for _ in 0..chance.usize(..4000) {
            now += chance.f64() / 10.0;
            let event = match chance.u8(..) {
                0..20 => Event::Key(Key::Up),
                20..30 => Event::Receive("a\nb".to_sexp()),
                _ => Event::Tick,
            };
            states.push(live(&mut history, &mut program, event, now));
        }
        for moment in (0..20).map(|_| chance.usize(..states.len())) {
            assert_eq!(state(&history.past.program_at(moment as u64).unwrap()), states[moment]);
        }
        states.truncate(chance.usize(states.len() * 3 / 4..=states.len()).max(1));
        program = history.past.program_at(states.len() as u64 - 1).unwrap();
        history.forget_after(states.len() as u64 - 1).unwrap();
        assert_eq!(Some(&state(&program)), states.last());
        assert!(history.past.checkpoints.all().len() <= MOST_CHECKPOINTS);
        assert_eq!(*file.0.borrow(), history.past.events().to_recording(&[]).unwrap());
    }
}

#[test]
fn a_long_run_forgets_its_start_and_keeps_its_end() {
    let (mut history, mut program) = start();
    let mut states = vec![state(&program)];
    for _ in 0..80 {
        for event in [Event::Tick, Event::Receive("x".repeat(1 << 19).to_sexp())] {
            states.push(live(&mut history, &mut program, event, 0.0));
        }
        let events = history.past.events();
        assert!(events.bytes <= MOST_BYTES);
    }
    let past = &history.past;
    assert!(past.events().to_recording(&[]).unwrap_err().contains("32 MiB"));
    for moment in [past.first(), past.last() - 1, past.last()] {
        assert_eq!(state(&past.program_at(moment).unwrap()), states[moment as usize]);
    }
}

#[test]
fn checks_go_between_the_events_and_split_a_line_of_ticks() {
    let (mut history, mut program) = start();
    for event in [vec![Event::Tick; 5], vec![Event::Key(Key::Up)]].concat() {
        live(&mut history, &mut program, event, 0.0);
    }
    let checks = [0, 2, 5, 6].map(|moment| Check { moment, hash: moment as u32 });
    let text = history.past.events().to_recording(&checks).unwrap().replace('\n', " ");
    let expected = r#"(check "00000000") (tick 2) (check "00000002") (tick 3) (check "00000005") (key "up") (check "00000006") "#;
    assert_eq!(text, format!("(recording 3) {expected}"));
}
