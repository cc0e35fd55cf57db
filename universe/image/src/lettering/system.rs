//! The system's fonts. They are not looked at until a letter needs them.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use ttf_parser::Face;
pub(crate) use universe_base::accents::composed;
use universe_base::status;

use super::Lettering;
use super::fallback::may_ask_host;
use crate::style::{Font, Typeface};

/// How the names of the plain fonts of Windows, macOS and Linux begin. These are asked first.
const PREFERRED: [&str; 16] = [
    "Segoe UI",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "PingFang",
    "Hiragino Sans",
    "Apple SD Gothic Neo",
    "Geeza Pro",
    "Kohinoor",
    "Thonburi",
    "Arial",
    "Noto Sans CJK",
    "Noto Sans",
    "DejaVu Sans",
];

struct SystemFont {
    info: FaceInfo,
    face: Face<'static>,
    typeface: OnceLock<Typeface>,
}

static FONTS: LazyLock<Vec<SystemFont>> = LazyLock::new(|| status::decoding(load));

/// The best of the system's typefaces that have `letter`. It is the same whatever was drawn before.
pub(super) fn typeface_with(letter: char, is_bold: bool) -> Option<&'static Typeface> {
    type Choices = BTreeMap<(char, bool), Option<&'static Typeface>>;
    static CHOICES: Mutex<Choices> = Mutex::new(BTreeMap::new());
    if !may_ask_host(letter) {
        return None;
    }
    let mut choices = CHOICES.lock().unwrap_or_else(PoisonError::into_inner);
    let weight = if is_bold { Weight::BOLD } else { Weight::NORMAL };
    *choices.entry((letter, is_bold)).or_insert_with(|| choose(letter, weight))
}

fn choose(letter: char, weight: Weight) -> Option<&'static Typeface> {
    let mut fonts: Vec<_> = FONTS.iter().enumerate().collect();
    fonts.retain(|(_, font)| font.face.glyph_index(letter).is_some());
    fonts.sort_by_cached_key(|(_, font)| rank(&font.info, weight));
    let mut typefaces = fonts.into_iter().map(|(number, font)| {
        let make = || Typeface::of_system(number, font.face.clone(), font.info.index);
        font.typeface.get_or_init(make)
    });
    typefaces.find(|typeface| !typeface.has_pictures && typeface.look_up(letter).is_some())
}

/// The least is the best.
fn rank(info: &FaceInfo, weight: Weight) -> impl Ord {
    let family = info.families.first().map_or("", |(name, _)| name);
    let place = PREFERRED.iter().position(|start| family.starts_with(start));
    let is_plain = info.style == Style::Normal && info.stretch == Stretch::Normal;
    let distance = info.weight.0.abs_diff(weight.0);
    (place.unwrap_or(PREFERRED.len()), !is_plain, distance, family, &info.post_script_name)
}

/// The files are mapped, so only what is drawn of them is read.
#[allow(unsafe_code)]
fn load() -> Vec<SystemFont> {
    let mut database = Database::new();
    database.load_system_fonts();
    // A Mac's last resort has a box for every character.
    let has_letters = |info: &&FaceInfo| !info.post_script_name.contains("LastResort");
    let infos: Vec<FaceInfo> = database.faces().filter(has_letters).cloned().collect();
    let open = |info: FaceInfo| {
        // SAFETY: systems replace an installed font's file, and don't write into it.
        let (file, index) = unsafe { database.make_shared_face_data(info.id) }?;
        let face = Face::parse((**Box::leak(Box::new(file))).as_ref(), index).ok()?;
        Some(SystemFont { info, face, typeface: OnceLock::new() })
    };
    infos.into_iter().filter_map(open).collect()
}

/// The system gives typefaces, and draws nothing itself.
pub(super) fn draw_line(_: &str, _: Font, _: f64, _: &mut Lettering) -> bool {
    false
}

pub(super) fn draw_letter(_: char, _: Font, _: f64, _: &mut Lettering) -> bool {
    false
}
