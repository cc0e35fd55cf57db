//! The device on Windows and macOS. Both take `f32` samples, whatever the hardware wants.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo, StreamConfig};

use super::{Failure, Source};

pub(super) fn play(source: &Source) -> Failure {
    loop {
        let error = play_on_default_device(source)?;
        // Windows says this when headphones are plugged in, which are then the default device.
        if error.kind() != ErrorKind::StreamInvalidated {
            return Err(error.into());
        }
    }
}

/// Gives the error that ended the stream.
fn play_on_default_device(source: &Source) -> Result<cpal::Error, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("no speaker was found")?;
    let config: StreamConfig = device.default_output_config()?.into();
    let channels = usize::from(config.channels);
    source.mixer().set_rate(config.sample_rate);

    let source = source.clone();
    let fill = move |samples: &mut [f32], _: &OutputCallbackInfo| {
        let mut mixer = source.mixer();
        for (frame, [left, right]) in samples.chunks_mut(channels).zip(mixer.by_ref()) {
            frame.fill(0.0);
            match frame {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    };
    let (sender, failures) = crossbeam_channel::bounded(1);
    let report = move |error: cpal::Error| {
        let goes_on = [ErrorKind::DeviceChanged, ErrorKind::Xrun, ErrorKind::RealtimeDenied];
        if !goes_on.contains(&error.kind()) {
            sender.try_send(error).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok(failures.recv()?)
}

/// cpal can record what other programs play, with two functions that macOS has only since 14.2.
/// Nothing here records, so the linker gets these in their place, and older systems work too.
#[cfg(target_os = "macos")]
#[allow(unsafe_code, non_snake_case)]
mod no_recording {
    use std::ffi::c_void;

    const UNSUPPORTED: i32 = i32::from_be_bytes(*b"unop");

    // SAFETY: both have the signatures of Core Audio's functions.
    #[unsafe(no_mangle)]
    extern "C" fn AudioHardwareCreateProcessTap(_tap: *const c_void, _id: *mut u32) -> i32 {
        UNSUPPORTED
    }

    #[unsafe(no_mangle)]
    extern "C" fn AudioHardwareDestroyProcessTap(_id: u32) -> i32 {
        UNSUPPORTED
    }
}
