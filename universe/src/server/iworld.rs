//! A server's handle on one of its worlds.

use std::fmt;

use universe_engine::event::WorldId;
use universe_rooms::greeting::MOST_NAME_BYTES;

/// A world, as its server knows it: the sender of messages and the address of mail.
///
/// Two are equal only if they are the same connection, whatever their names. They are ordered
/// by arrival, so they can be the keys of a `BTreeMap`.
///
/// ```
/// use universe::prelude::*;
///
/// assert_ne!(iworld1(), iworld2());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IWorld {
    pub(super) id: WorldId,
    length: u8,
    name: [u8; MOST_NAME_BYTES],
}

impl IWorld {
    pub(super) fn new(id: WorldId, name: &str) -> IWorld {
        let length = name.floor_char_boundary(MOST_NAME_BYTES);
        let mut world = IWorld { id, length: length as u8, name: [0; MOST_NAME_BYTES] };
        world.name[..length].copy_from_slice(&name.as_bytes()[..length]);
        world
    }

    /// The name that the world registered with.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(iworld1().name(), "iworld1");
    /// ```
    #[doc(alias = "iworld-name")]
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.length.into()]).unwrap_or_default()
    }

    /// A world for tests, when [`iworld1`], [`iworld2`] and [`iworld3`] are not enough.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(IWorld::sample(1), iworld1());
    /// assert_eq!(IWorld::sample(40).name(), "iworld40");
    /// ```
    pub fn sample(number: u32) -> IWorld {
        // Far above the numbers of real connections, so that mail to a sample reaches nobody.
        IWorld::new(SAMPLES + WorldId::from(number), &format!("iworld{number}"))
    }
}

const SAMPLES: WorldId = 1 << 63;

/// Its name, quoted and escaped, and its number.
impl fmt::Display for IWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} (#{})", self.name(), self.id % SAMPLES)
    }
}

impl fmt::Debug for IWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! samples {
    ($($name:ident = $number:literal,)*) => {$(
        /// A world for testing a server's handlers.
        ///
        /// ```
        /// # use universe::prelude::*;
        #[doc = concat!("assert_eq!(", stringify!($name), "().name(), \"", stringify!($name), "\");")]
        /// ```
        pub fn $name() -> IWorld {
            IWorld::sample($number)
        }
    )*};
}

samples! {
    iworld1 = 1,
    iworld2 = 2,
    iworld3 = 3,
}
