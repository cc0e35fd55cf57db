//! winit's windows. winit owns the loop, because macOS allows nothing else.

mod events;
mod surface;
mod waker;

use std::cell::{OnceCell, RefCell};
use std::thread;
use std::time::Instant;

use events::Translator;
use surface::Surface;
use universe_base::posn::make_posn;
use universe_engine::error::Error;
use universe_engine::program::{DisplayMode, Size};
use universe_engine::session::WindowId;
use waker::{GRACE, Waker};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::{Fullscreen, WindowAttributes};

use super::layout::Bounds;
use super::system::{Report, Reports, System, no_display};
use crate::desktop::wait::Wait;

const ONE_THREAD: &str = "cannot open a window from this thread: call `run` from `main`, \
                          and use `launch_many_worlds` for several windows";
const ONE_RUN: &str = "cannot open a window from inside a handler: let this `run` end first, \
                       or use `launch_many_worlds` for several windows";

thread_local! {
    /// winit allows a process one attempt at an event loop, so every run shares it. It is never
    /// dropped, as the system may have unloaded what it needs by the time the thread ends.
    static EVENT_LOOP: OnceCell<Result<&'static RefCell<EventLoop<()>>, Unavailable>> =
        const { OnceCell::new() };
}

#[derive(Clone)]
enum Unavailable {
    WrongThread,
    NoDisplay(String),
}

pub fn run(turn: impl FnMut(&mut dyn System, Reports) -> Option<Wait>) -> Result<(), Error> {
    let mut event_loop = match EVENT_LOOP.with(|it| it.get_or_init(new_event_loop).clone()) {
        Ok(event_loop) => event_loop.try_borrow_mut().map_err(|_| Error::usage(ONE_RUN))?,
        Err(Unavailable::WrongThread) => return Err(Error::usage(ONE_THREAD)),
        Err(Unavailable::NoDisplay(problem)) => return Err(no_display(problem)),
    };
    if !cfg!(target_os = "linux") {
        // A mouse can send a thousand of these a second.
        event_loop.listen_device_events(DeviceEvents::Never);
    }
    let mut app = App {
        turn,
        windows: Vec::new(),
        reports: Reports::new(),
        translator: Translator::default(),
        waker: Waker::start(event_loop.create_proxy()).map_err(no_display)?,
        woken: None,
        is_over: false,
    };
    event_loop.run_app_on_demand(&mut app).map_err(no_display)
}

/// Only the thread that is stuck could hear of the close button. Windows and most Linux desktops
/// offer to end a program that does not answer it, and a Mac's Dock has Force Quit.
pub fn take_close_request() -> bool {
    false
}

fn new_event_loop() -> Result<&'static RefCell<EventLoop<()>>, Unavailable> {
    if cfg!(target_os = "macos") && thread::current().name() != Some("main") {
        return Err(Unavailable::WrongThread);
    }
    let mut builder = EventLoop::builder();
    cfg_select! {
        windows => {
            winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
        }
        // The menu's Quit would end the process, and `run` would not return.
        target_os = "macos" => {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        }
        _ => {
            winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        }
    }
    match builder.build() {
        Ok(event_loop) => Ok(Box::leak(Box::new(RefCell::new(event_loop)))),
        Err(winit::error::EventLoopError::RecreationAttempt) => Err(Unavailable::WrongThread),
        Err(error) => Err(Unavailable::NoDisplay(error.to_string())),
    }
}

struct App<T> {
    turn: T,
    windows: Vec<(WindowId, Surface)>,
    reports: Reports,
    translator: Translator,
    waker: Waker,
    /// When the waker first called since the last turn.
    woken: Option<Instant>,
    is_over: bool,
}

impl<T: FnMut(&mut dyn System, Reports) -> Option<Wait>> App<T> {
    fn take_turn(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_over {
            return;
        }
        self.woken = None;
        let mut system = Winit { event_loop, windows: &mut self.windows };
        match (self.turn)(&mut system, std::mem::take(&mut self.reports)) {
            Some(wait) => {
                let flow = wait.until.map_or(ControlFlow::Wait, ControlFlow::WaitUntil);
                event_loop.set_control_flow(flow);
                self.waker.wake_after(wait);
            }
            None => {
                self.is_over = true;
                self.windows.clear();
                // Windows and Wayland take a window away only in one more round of the loop.
                event_loop.set_control_flow(ControlFlow::Poll);
            }
        }
    }
}

impl<T: FnMut(&mut dyn System, Reports) -> Option<Wait>> ApplicationHandler for App<T> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        window: winit::window::WindowId,
        event: WindowEvent,
    ) {
        let found = self.windows.iter_mut().find(|(_, surface)| surface.window().id() == window);
        let Some((id, surface)) = found else { return };
        let reports = self.translator.translate(event, surface.window());
        if reports.iter().any(|report| matches!(report, Report::NeedsPainting)) {
            surface.forget_contents();
        }
        self.reports.extend(reports.into_iter().map(|report| (*id, report)));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.translator.note(&event);
    }

    /// The turn is left to `about_to_wait`, which comes once all input has been read. But while
    /// Windows moves or resizes a window that never comes, and the game would freeze.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        let woken = *self.woken.get_or_insert_with(Instant::now);
        if woken.elapsed() < GRACE {
            self.waker.wake_after(Wait { until: Some(woken), ..Wait::default() });
        } else {
            self.take_turn(event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_over {
            event_loop.exit();
        }
        self.take_turn(event_loop);
    }

    /// A Mac's Dock can end the process. The programs first get to complete their files.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.reports.extend(self.windows.first().map(|(id, _)| (*id, Report::Quit)));
        self.take_turn(event_loop);
    }
}

struct Winit<'a> {
    event_loop: &'a ActiveEventLoop,
    windows: &'a mut Vec<(WindowId, Surface)>,
}

impl Winit<'_> {
    fn window(&self, id: WindowId) -> Option<&winit::window::Window> {
        self.windows.iter().find(|(it, _)| *it == id).map(|(_, surface)| surface.window())
    }
}

impl System for Winit<'_> {
    fn screen(&self) -> Bounds {
        // Wayland has no main display.
        let any = || self.event_loop.available_monitors().next();
        let Some(display) = self.event_loop.primary_monitor().or_else(any) else {
            return Bounds { corner: make_posn(0, 0), size: make_posn(1920, 1080) };
        };
        let (corner, size) = (display.position(), display.size());
        let (corner, size) = (make_posn(corner.x, corner.y), make_posn(size.width, size.height));
        Bounds { corner, size }.at_density(display.scale_factor())
    }

    fn open(
        &mut self,
        id: WindowId,
        title: &str,
        bounds: Bounds,
        mode: DisplayMode,
    ) -> Result<(), Error> {
        let fullscreen = Fullscreen::Borderless(self.event_loop.primary_monitor());
        let corner = LogicalPosition::new(bounds.corner.x, bounds.corner.y);
        let attributes = WindowAttributes::default()
            .with_title(title)
            .with_position(corner)
            .with_inner_size(LogicalSize::new(bounds.size.x, bounds.size.y))
            .with_fullscreen((mode == DisplayMode::Fullscreen).then_some(fullscreen));
        let window = self.event_loop.create_window(attributes).map_err(no_display)?;
        // Only then does a Mac join a dead key's accent to the next letter.
        if cfg!(target_os = "macos") {
            window.set_ime_allowed(true);
        }
        if cfg!(target_os = "macos") && mode == DisplayMode::Normal {
            // There `with_position` places the contents, and only the first run comes to the front.
            window.set_outer_position(corner);
            window.focus_window();
        }
        self.windows.push((id, Surface::new(window).map_err(no_display)?));
        Ok(())
    }

    fn close(&mut self, id: WindowId) {
        self.windows.retain(|(it, _)| *it != id);
    }

    fn set_title(&mut self, id: WindowId, title: &str) {
        if let Some(window) = self.window(id) {
            window.set_title(title);
        }
    }

    fn size(&self, id: WindowId) -> Size {
        self.window(id).map_or((0, 0), |window| {
            let size = window.inner_size();
            (size.width as usize, size.height as usize)
        })
    }

    fn present(&mut self, id: WindowId, pixels: &[u32], size: Size) -> Result<(), Error> {
        match self.windows.iter_mut().find(|(it, _)| *it == id) {
            Some((_, surface)) => surface.present(pixels, size).map_err(no_display),
            None => Ok(()),
        }
    }
}
