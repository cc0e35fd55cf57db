//! Gives builds fair turns. A student has one at a time, and one that takes long keeps no other waiting.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// No ordinary build takes so long. One that does is no longer waited for, and its student's next
/// ones go to the back for `SLOW_STUDENT`.
const SLOW: Duration = Duration::from_secs(2);
const SLOW_STUDENT: Duration = Duration::from_secs(60);
const MOST_WAITING: usize = 400;
/// A check that has waited this long is of a text that has changed since.
const STALE_CHECK: Duration = Duration::from_secs(4);

pub struct Queue {
    /// How many builds the machine can do at once.
    width: usize,
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    tickets: u64,
    waiting: Vec<Ticket>,
    running: Vec<Ticket>,
    /// When each student's last slow build ended.
    slow: BTreeMap<String, Instant>,
}

#[derive(Clone)]
struct Ticket {
    number: u64,
    student: String,
    /// Whether it only underlines errors, and so takes what time is left.
    is_check: bool,
    /// When it began to wait, or to run.
    since: Instant,
}

#[derive(Debug, PartialEq)]
pub enum NoTurn {
    /// The student has asked for a newer one, or it is a check that came too late.
    Outdated,
    Full,
}

/// Dropping it lets the next one in.
pub struct Turn<'a>(&'a Queue, u64);

impl Queue {
    pub fn for_this_machine() -> Queue {
        Queue::new(thread::available_parallelism().map_or(1, usize::from))
    }

    fn new(width: usize) -> Queue {
        Queue { width, state: Mutex::default(), has_changed: Condvar::new() }
    }

    pub fn wait(&self, student: &str, is_check: bool) -> Result<Turn<'_>, NoTurn> {
        let mut state = self.lock();
        state.waiting.retain(|it| it.student != student || (is_check && !it.is_check));
        if state.waiting.len() >= MOST_WAITING {
            return Err(NoTurn::Full);
        }
        state.tickets += 1;
        let (number, student) = (state.tickets, student.to_owned());
        state.waiting.push(Ticket { number, student, is_check, since: Instant::now() });
        self.has_changed.notify_all();
        loop {
            state.waiting.retain(|it| !it.is_check || it.since.elapsed() < STALE_CHECK);
            let index =
                state.waiting.iter().position(|it| it.number == number).ok_or(NoTurn::Outdated)?;
            if state.next(self.width, Instant::now()) == Some(number) {
                let ticket = state.waiting.remove(index);
                state.running.push(Ticket { since: Instant::now(), ..ticket });
                self.has_changed.notify_all();
                return Ok(Turn(self, number));
            }
            let waited = self.has_changed.wait_timeout(state, SLOW / 8);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// The student's place in the line, from 1, if they wait.
    pub fn place_of(&self, student: &str) -> Option<usize> {
        let state = self.lock();
        let own = state.waiting.iter().find(|it| it.student == student && !it.is_check)?;
        Some(state.waiting.iter().filter(|it| state.rank(it) <= state.rank(own)).count())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// The lowest goes first.
    fn rank(&self, ticket: &Ticket) -> (bool, bool, u64) {
        (ticket.is_check, self.slow.contains_key(&ticket.student), ticket.number)
    }

    /// The number of the ticket that may begin.
    fn next(&self, width: usize, now: Instant) -> Option<u64> {
        let quick: Vec<&Ticket> = self.running.iter().filter(|it| now - it.since < SLOW).collect();
        // A check that is under way gets only the time that builds leave, so none waits for it.
        if quick.iter().filter(|it| !it.is_check).count() >= width || self.running.len() > 2 * width
        {
            return None;
        }
        // Checks never take the last place.
        let may_check = quick.is_empty() || quick.len() + 1 < width;
        let may_begin = |ticket: &&Ticket| {
            let is_in_its_way =
                |it: &Ticket| it.student == ticket.student && (ticket.is_check || !it.is_check);
            (may_check || !ticket.is_check) && !self.running.iter().any(is_in_its_way)
        };
        self.waiting.iter().filter(may_begin).min_by_key(|it| self.rank(it)).map(|it| it.number)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        let index = state.running.iter().position(|it| it.number == self.1).expect("it runs");
        let ticket = state.running.remove(index);
        state.slow.retain(|_, time| time.elapsed() < SLOW_STUDENT);
        if ticket.since.elapsed() >= 2 * SLOW {
            state.slow.insert(ticket.student, Instant::now());
        }
        self.0.has_changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_build_soon_holds_nobody_up_but_its_own_student() {
        let since = Instant::now();
        let ticket = |number, student: &str, is_check| Ticket {
            number,
            student: student.into(),
            is_check,
            since,
        };
        let mut state = State { running: vec![ticket(1, "a", false)], ..State::default() };
        state.waiting = vec![
            ticket(2, "a", false),
            ticket(3, "b", true),
            ticket(4, "c", false),
            ticket(5, "d", false),
        ];
        assert_eq!((state.next(1, since), state.next(1, since + SLOW)), (None, Some(4)));
        state.slow.insert("c".into(), since);
        assert_eq!(state.next(2, since), Some(5));
        state.waiting.truncate(2);
        assert_eq!((state.next(2, since), state.next(3, since)), (None, Some(3)));
        state.running = vec![ticket(1, "a", true)];
        assert_eq!(state.next(1, since), Some(2));
    }

    #[test]
    fn a_students_newer_run_takes_the_place_of_one_that_waits() {
        let queue = Queue::new(1);
        let first = queue.wait("a", false);
        thread::scope(|scope| {
            let older = scope.spawn(|| queue.wait("a", false).err());
            while queue.place_of("a") != Some(1) {
                thread::yield_now();
            }
            let newer = scope.spawn(|| queue.wait("a", false).err());
            assert_eq!(older.join().unwrap(), Some(NoTurn::Outdated));
            drop(first);
            assert_eq!(newer.join().unwrap(), None);
        });
    }
}
