//! Text in whichever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved.
#[derive(Clone, Copy)]
pub struct Form {
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

pub fn decode(bytes: &[u8]) -> (String, Form) {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let encoding = marked.or(str::from_utf8(bytes).ok().map(|_| UTF_8)).unwrap_or_else(guess);
    let form = Form { encoding, has_byte_order_mark: marked.is_some() };
    (encoding.decode(bytes).0.into_owned(), form)
}

/// With plain line ends, so that rustc counts its bytes as we do.
pub fn source(bytes: &[u8]) -> String {
    decode(bytes).0.replace("\r\n", "\n")
}

impl Form {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_byte_order_mark { "\u{feff}" } else { "" });
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(&text).0.into_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_written_back_as_it_was() {
        let forms: [&[u8]; 5] = [
            b"caf\xc3\xa9",
            b"\xef\xbb\xbfcaf\xc3\xa9",
            b"caf\xe9",
            b"\xff\xfec\0a\0f\0\xe9\0",
            b"\xfe\xff\0c\0a\0f\0\xe9",
        ];
        for bytes in forms {
            let (text, form) = decode(bytes);
            assert_eq!((&*text, &*form.encode(&text)), ("café", bytes));
        }
    }
}
