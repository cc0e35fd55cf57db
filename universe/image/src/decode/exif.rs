//! Which way up a photo is. A camera stores it as its sensor lay, and notes that in EXIF data.

/// Where in the stored picture the rows of the upright one begin.
#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    pub is_transposed: bool,
    pub from_right: bool,
    pub from_bottom: bool,
}

impl Orientation {
    pub fn of_exif(exif: Option<&[u8]>) -> Orientation {
        let code = exif.and_then(orientation_code).unwrap_or(1);
        Orientation {
            is_transposed: matches!(code, 5..=8),
            from_right: matches!(code, 2 | 3 | 7 | 8),
            from_bottom: matches!(code, 3 | 4 | 6 | 7),
        }
    }
}

/// The data is laid out as a TIFF file: a byte order, and the place of a list of entries.
fn orientation_code(exif: &[u8]) -> Option<usize> {
    const ORIENTATION_TAG: usize = 0x112;
    const ENTRY_BYTES: usize = 12;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let append = |sum: usize, &byte: &u8| sum << 8 | usize::from(byte);
        Some(if exif.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let list = number(4, 4)?;
    let mut entries = (0..number(list, 2)?).map(|index| list + 2 + index * ENTRY_BYTES);
    number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
