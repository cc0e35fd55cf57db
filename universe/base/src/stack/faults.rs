//! Holds a thread that fills its large stack or aborts on it, so that the watchdog can report it.

#![allow(unsafe_code)]

use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// The watchdog ends the process long before this, unless it needs a lock that the thread holds.
const TIME_FOR_REPORT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Fault {
    Overflow,
    /// That is how Rust ends when it is refused memory. Windows lets nobody catch it.
    Abort,
}

/// For each kind of fault, the id of the stack that has had it.
static STACKS: [AtomicUsize; 2] = [const { AtomicUsize::new(usize::MAX) }; 2];

/// What holds the thread whose stack has this `id`.
pub fn fault(id: usize) -> Option<Fault> {
    let has_come = |fault: &Fault| STACKS[*fault as usize].load(Ordering::Relaxed) == id;
    [Fault::Overflow, Fault::Abort].into_iter().find(has_come)
}

/// It takes no lock and no memory, as a signal handler must.
fn wait_for_report(kind: Fault) {
    // An overflow that was not reported ends in an abort.
    if fault(super::id()).is_some() {
        return;
    }
    STACKS[kind as usize].store(super::id(), Ordering::Relaxed);
    std::thread::sleep(TIME_FOR_REPORT);
}

pub(super) fn install_handler() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(system::install);
}

#[cfg(unix)]
mod system {
    use std::sync::OnceLock;
    use std::{mem, ptr};

    use libc::{c_int, c_void, sigaction, siginfo_t};

    use super::Fault;

    const SIGNALS: [c_int; 3] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT];
    /// A fault this close to the stack's end is an overflow.
    const GUARD_BYTES: usize = 1 << 16;

    static EARLIER: [OnceLock<sigaction>; 3] = [const { OnceLock::new() }; 3];

    pub fn install() {
        for (signal, earlier) in SIGNALS.into_iter().zip(&EARLIER) {
            // SAFETY: a zeroed `sigaction` is a valid one, and `on_fault` fits SA_SIGINFO.
            // It runs on the spare signal stack that Rust gives each thread.
            unsafe {
                let mut action: sigaction = mem::zeroed();
                sigaction(signal, ptr::null(), &mut action);
                earlier.get_or_init(|| action);
                action.sa_sigaction = on_fault as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
                sigaction(signal, &action, ptr::null_mut());
            }
        }
    }

    /// When it returns, the fault comes again, and the earlier handler gets it.
    extern "C" fn on_fault(signal: c_int, info: *mut siginfo_t, _context: *mut c_void) {
        // SAFETY: the system hands a valid `info` to a handler with SA_SIGINFO.
        let address = unsafe { (*info).si_addr() } as usize;
        let end = super::super::id();
        if end != 0 && signal == libc::SIGABRT {
            super::wait_for_report(Fault::Abort);
        } else if end != 0 && address.abs_diff(end) < GUARD_BYTES {
            super::wait_for_report(Fault::Overflow);
        }
        let index = SIGNALS.iter().position(|known| *known == signal);
        if let Some(earlier) = index.and_then(|index| EARLIER[index].get()) {
            // SAFETY: the system gave us this action, and a signal handler may call both.
            unsafe {
                sigaction(signal, earlier, ptr::null_mut());
                // One that another process has sent would not come again by itself.
                if signal == libc::SIGABRT {
                    libc::raise(signal);
                }
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use windows_sys::Win32::Foundation::EXCEPTION_STACK_OVERFLOW;
    use windows_sys::Win32::System::Diagnostics::Debug::{
        AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    };

    pub fn install() {
        // SAFETY: `on_exception` has the signature that is asked for. The 1 puts it before Rust's.
        unsafe { AddVectoredExceptionHandler(1, Some(on_exception)) };
    }

    unsafe extern "system" fn on_exception(info: *mut EXCEPTION_POINTERS) -> i32 {
        // SAFETY: the system hands a valid `info` to a handler.
        let code = unsafe { (*(*info).ExceptionRecord).ExceptionCode };
        if code == EXCEPTION_STACK_OVERFLOW && super::super::id() != 0 {
            super::wait_for_report(super::Fault::Overflow);
        }
        EXCEPTION_CONTINUE_SEARCH
    }
}
