//! One run of the monkey, from the first state to a bug or to its last move.

use universe_base::Generator;
use universe_engine::Run;
use universe_engine::error::Error;
use universe_engine::program::{Failure, HandlerName, describe, guarded};
use universe_engine::recording::RecordedLine;
use universe_engine::saved::{SavedValues, with_saved};
use universe_engine::session::Session;

use super::moves::{Held, Move};
use super::shrink::shrink;
use super::{Bug, Monkey, Test};
use crate::programs::StateReader;
use crate::simulation::simulator::Simulator;

/// Gives the monkey chance of its own, whatever the programs draw.
const MONKEY_BRANCH: u64 = u64::MAX - 1;
/// How often a bug's recording is tried before it is offered.
const REPEATS: u32 = 8;
const UNRELIABLE: &str = "\nThe same events do not always lead here, so the recording may not show it. \
                          A handler reads a clock, a file, or the order of a HashMap or HashSet; \
                          BTreeMap and BTreeSet keep their order.";

/// All that decides how a run goes.
#[derive(Clone)]
pub(super) struct Plan {
    pub seed: u64,
    pub delay: f64,
    pub moves: Vec<Move>,
}

/// A bug, and the moves up to it.
pub(super) struct FailingRun {
    pub plan: Plan,
    pub symptom: Symptom,
    pub bug: Bug,
}

pub(super) enum Symptom {
    Failure(Failure),
    /// The invariant or rule with this index is broken.
    Broken(usize),
    /// The programs cannot be simulated at all.
    Unusable,
}

impl Symptom {
    pub fn is_like(&self, other: &Symptom) -> bool {
        match (self, other) {
            (Symptom::Failure(a), Symptom::Failure(b)) => a.is_like(b),
            (Symptom::Broken(a), Symptom::Broken(b)) => a == b,
            _ => false,
        }
    }
}

type Outcome = Result<(), (Symptom, String)>;

struct Trial<'a, S> {
    monkey: &'a Monkey<S>,
    simulator: Simulator,
    states: StateReader<S>,
    held: Vec<Held>,
    /// The states after the line before, if a test wants them.
    before: Option<S>,
    played: Plan,
}

impl<S> Monkey<S> {
    /// Plays one run, and gives the programs as it left them, or the bug in its simplest form.
    pub(super) fn search(&self, seed: u64) -> Result<Session, Bug> {
        self.explore(seed).map_err(|run| {
            let FailingRun { plan, symptom, mut bug } = shrink(*run, |plan| self.follow(plan));
            let repeats = |_| {
                self.follow(&plan).is_some_and(|again| {
                    again.symptom.is_like(&symptom) && again.bug.problem == bug.problem
                })
            };
            if !matches!(symptom, Symptom::Unusable) && !(0..REPEATS).all(repeats) {
                bug.problem += UNRELIABLE;
            }
            bug
        })
    }

    fn explore(&self, seed: u64) -> Result<Session, Box<FailingRun>> {
        let mut chance = Generator::new(seed).branch(MONKEY_BRANCH);
        Trial::new(self, seed, self.delay).play(|trial| {
            let session = &trial.simulator.session;
            if trial.played.moves.len() >= self.moves || session.programs().all(Run::is_stopped) {
                return None;
            }
            Some(self.choices.choose(session, &trial.held, &mut chance))
        })
    }

    fn follow(&self, plan: &Plan) -> Option<FailingRun> {
        let mut moves = plan.moves.iter().cloned();
        Trial::new(self, plan.seed, plan.delay).play(|_| moves.next()).err().map(|run| *run)
    }
}

impl<'a, S> Trial<'a, S> {
    fn new(monkey: &'a Monkey<S>, seed: u64, delay: f64) -> Self {
        let (programs, states, header) = with_saved(SavedValues::new(), || (monkey.build)(seed));
        let held = vec![Held::default(); programs.len()];
        let simulator = Simulator::new(programs, header, None, |_| {});
        let simulator = simulator.expect("only a recording can be refused");
        let played = Plan { seed, delay, moves: Vec::new() };
        Trial { monkey, simulator, states, held, before: None, played }
    }

    fn play(
        mut self,
        mut next: impl FnMut(&Self) -> Option<Move>,
    ) -> Result<Session, Box<FailingRun>> {
        let mut outcome = self.start();
        while outcome.is_ok()
            && let Some(next) = next(&self)
        {
            outcome = self.make(next);
        }
        self.monkey.warnings.borrow_mut().extend(self.simulator.warnings.drain(..));
        let Err((symptom, problem)) = outcome else { return Ok(self.simulator.session) };
        let bug = Bug { problem, recording: self.simulator.session.script() };
        Err(Box::new(FailingRun { plan: self.played, symptom, bug }))
    }

    fn start(&mut self) -> Outcome {
        self.simulator.start(&[]).map_err(|error| self.blame(error))?;
        match self.played.delay {
            0.0 => self.inspect(),
            delay => self.perform(RecordedLine::Delay(delay)),
        }
    }

    fn make(&mut self, next: Move) -> Outcome {
        self.played.moves.push(next.clone());
        match next {
            Move::Ticks(count) => (1..=count).try_for_each(|done| {
                self.played.moves.pop();
                self.played.moves.push(Move::Ticks(done));
                self.perform(RecordedLine::Ticks(1))
            }),
            Move::At(id, action) => {
                let session = &self.simulator.session;
                let has_server = !session.programs().all(Run::is_world);
                let lines = self.held[id.0].lines(&action, session.program(id).size(), has_server);
                if id != session.focus() {
                    self.perform(RecordedLine::Focus(id))?;
                }
                lines.into_iter().try_for_each(|line| self.perform(line))
            }
        }
    }

    fn perform(&mut self, line: RecordedLine) -> Outcome {
        self.simulator.play(line).map_err(|error| self.blame(error))?;
        self.inspect()
    }

    fn inspect(&mut self) -> Outcome {
        if let Some(failure) =
            self.simulator.session.programs().find_map(|it| it.survived().cloned())
        {
            let problem = format!("In one pair, {failure}");
            return Err((Symptom::Failure(failure), problem));
        }
        if self.monkey.tests.is_empty() {
            return Ok(());
        }
        let after = self.states.read(&self.simulator.session);
        for (index, (name, test)) in self.monkey.tests.iter().enumerate() {
            let holds = guarded(HandlerName::of("invariant", &|| ()), || match test {
                Test::Invariant(holds) => holds(&after),
                Test::Rule(holds) => {
                    self.before.as_ref().is_none_or(|before| holds(before, &after))
                }
            });
            let problem = match holds {
                Ok(true) => continue,
                Ok(false) => format!("{name:?} does not hold."),
                Err(failure) => format!("In {name:?}, {failure}"),
            };
            let states = self.simulator.session.programs().map(|run| {
                let state = describe(run.state()).replace('\n', "\n  ");
                format!("\n  {}: {state}", run.name())
            });
            return Err((Symptom::Broken(index), problem + &states.collect::<String>()));
        }
        self.before = Some(after);
        Ok(())
    }

    fn blame(&self, error: Error) -> (Symptom, String) {
        let failure = self.simulator.session.crashed_program().and_then(Run::failure);
        let symptom = failure.cloned().map_or(Symptom::Unusable, Symptom::Failure);
        (symptom, error.to_string())
    }
}
