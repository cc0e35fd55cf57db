//! Reads WAV, Ogg Vorbis and MP3 files. As with pictures, the contents say which it is.

use std::io::{Cursor, ErrorKind};
use std::panic;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::tree::{Clip, MOST_SECONDS};

const OTHER_FORMAT: &str = "it has another format; convert it in a sound editor";

/// The samples, or why there are none.
pub(super) fn decode(bytes: &[u8]) -> Result<Clip, String> {
    if bytes.is_empty() {
        return Err("it is empty".to_owned());
    }
    // Some damage makes the decoder panic.
    panic::catch_unwind(|| read(bytes)).unwrap_or_else(|_| Err("it is broken".to_owned()))
}

fn read(bytes: &[u8]) -> Result<Clip, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let file = get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut file = file.map_err(in_words)?;
    let track = file.default_track(TrackType::Audio).ok_or(OTHER_FORMAT)?;
    let codec = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(OTHER_FORMAT)?;
    let mut decoder =
        get_codecs().make_audio_decoder(codec, &Default::default()).map_err(in_words)?;
    let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
    let mut clip = Clip::new(channels, codec.sample_rate.unwrap_or_default())?;

    let (track, knows_length) = (track.id, track.num_frames.is_some());
    let mut samples = Vec::new();
    loop {
        match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => {
                decoder.decode(&packet).map_err(in_words)?.copy_to_vec_interleaved(&mut samples);
                clip.append(&samples)?;
            }
            Ok(Some(_)) => {}
            Ok(None) => return Ok(clip),
            Err(Error::IoError(_)) if !knows_length && !clip.samples.is_empty() => return Ok(clip),
            Err(error) => return Err(in_words(error)),
        }
    }
}

fn in_words(error: Error) -> String {
    match error {
        Error::Unsupported(_) => OTHER_FORMAT.to_owned(),
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "it is cut short".to_owned()
        }
        error => format!("it is broken: {error}"),
    }
}

impl Clip {
    fn new(channels: usize, rate: u32) -> Result<Clip, String> {
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels; save it as mono or stereo"));
        }
        if !(1000..=384_000).contains(&rate) {
            return Err(format!("it has {rate} samples a second; save it with 48000"));
        }
        Ok(Clip { samples: Vec::new(), channels, rate })
    }

    pub fn seconds(&self) -> f64 {
        (self.samples.len() / self.channels) as f64 / f64::from(self.rate)
    }

    fn append(&mut self, samples: &[i16]) -> Result<(), String> {
        self.samples.extend_from_slice(samples);
        if self.seconds() > MOST_SECONDS {
            return Err(format!("it is more than {MOST_SECONDS} seconds long"));
        }
        Ok(())
    }
}
