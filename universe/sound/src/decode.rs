//! Reads sound files. As with pictures, the contents say which format a file has.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::panic;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_ALAC, CODEC_ID_OPUS};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_MP3;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};

use super::tree::{Clip, MOST_SECONDS};

const CURE: &str = "open it in a sound editor, and export it as Ogg Vorbis or WAV";

/// Formats that are not read, by the bytes that their files begin with.
const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"MThd", "MIDI"),
    (b"FORM", "AIFF"),
    (b"caff", "CAF"),
    (b"#!AMR", "AMR"),
    (b"\x30\x26\xb2\x75", "WMA"),
    (b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (b"Extended Module", "XM"),
    (b"IMPM", "Impulse Tracker"),
];

/// The samples, or why there are none.
pub(super) fn decode(bytes: &[u8]) -> Result<Clip, String> {
    if bytes.is_empty() {
        return Err("it is empty".to_owned());
    }
    if let Some((_, name)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(other_format(name));
    }
    let bytes = without_wrong_sizes(bytes);
    // Some damage makes the decoder panic.
    panic::catch_unwind(|| read(&bytes)).unwrap_or_else(|_| Err("it is broken".to_owned()))
}

/// A program that writes a WAV file to a pipe can't go back to its header, so the sizes there are
/// 0 or huge. They become the mark for an unknown size.
fn without_wrong_sizes(bytes: &[u8]) -> Cow<'_, [u8]> {
    const HUGE: usize = 0x7000_0000;
    let size =
        |chunk: usize| Some(u32::from_le_bytes(*bytes.get(chunk + 4..)?.first_chunk()?) as usize);
    if !bytes.starts_with(b"RIFF") || size(0).is_none_or(|size| size == bytes.len() - 8) {
        return bytes.into();
    }
    let (mut mended, mut chunk) = (bytes.to_vec(), 12);
    mended[4..8].fill(0xff);
    while let Some(size) = size(chunk) {
        if bytes[chunk..].starts_with(b"data") && (size == 0 || size > HUGE) {
            mended[chunk + 4..][..4].fill(0xff);
            break;
        }
        chunk += 8 + size.min(bytes.len()).next_multiple_of(2);
    }
    mended.into()
}

fn open<'a>(source: Box<dyn MediaSource + 'a>) -> Result<Box<dyn FormatReader + 'a>, String> {
    let stream = MediaSourceStream::new(source, Default::default());
    get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(in_words)
}

fn read(bytes: &[u8]) -> Result<Clip, String> {
    let mut file = open(Box::new(Cursor::new(bytes)))?;
    // If it can seek, the reader guesses a length that an MP3 file doesn't give, and stops there.
    if file.format_info().format == FORMAT_ID_MP3 {
        file = open(Box::new(ReadOnlySource::new(bytes)))?;
    }
    let track = file.default_track(TrackType::Audio).ok_or_else(unknown_format)?;
    let codec = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(unknown_format)?;
    let mut decoder = match codec.codec {
        CODEC_ID_OPUS => return Err(other_format("Opus")),
        CODEC_ID_ALAC => return Err(other_format("Apple Lossless")),
        _ => get_codecs().make_audio_decoder(codec, &Default::default()).map_err(in_words)?,
    };
    let codec = decoder.codec_params();
    let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
    let mut clip = Clip::new(channels, codec.sample_rate.unwrap_or_default())?;

    let (track, knows_length) = (track.id, track.num_frames.is_some());
    let (mut samples, mut damage) = (Vec::new(), None);
    loop {
        match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => match decoder.decode(&packet) {
                Ok(decoded) => {
                    decoded.copy_to_vec_interleaved(&mut samples);
                    clip.append(&samples)?;
                }
                // As in a player, a bad packet is skipped.
                Err(error) => damage = Some(error),
            },
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(Error::IoError(_)) if !knows_length && !clip.samples.is_empty() => break,
            Err(error) => return Err(in_words(error)),
        }
    }
    match damage {
        Some(error) if clip.samples.is_empty() => Err(in_words(error)),
        _ => Ok(clip),
    }
}

fn other_format(name: &str) -> String {
    format!("its format is {name}; {CURE}")
}

fn unknown_format() -> String {
    format!("it has another format; {CURE}")
}

fn in_words(error: Error) -> String {
    match error {
        Error::Unsupported(_) => unknown_format(),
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
