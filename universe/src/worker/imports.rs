//! All that the module asks of `browser/page/worker.js`.

#![allow(unsafe_code)]

mod raw {
    #[link(wasm_import_module = "universe")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub fn post(
            kind: *const u8,
            kind_length: usize,
            numbers: *const f64,
            count: usize,
            bytes: *const u8,
            length: usize,
        );
        /// If there is one, its kind, its numbers and its bytes are the next three parts.
        pub safe fn next_message() -> bool;
        /// If there is a value, it is the next part.
        pub fn look_up(table: *const u8, length: usize, key: *const u8, key_length: usize) -> bool;
        pub safe fn part_length() -> usize;
        pub fn take_part(address: *mut u8);
        pub safe fn leave_main() -> !;
    }
}

/// Seconds since the worker started.
pub(crate) fn now() -> f64 {
    raw::now()
}

/// Throws an exception that the worker catches. Nothing on the stack is dropped or used again.
pub(crate) fn leave_main() -> ! {
    raw::leave_main()
}

pub(crate) fn post(kind: &str, numbers: &[f64], bytes: &[u8]) {
    let (count, length) = (numbers.len(), bytes.len());
    // SAFETY: the worker only copies from these three slices, before it returns.
    unsafe { raw::post(kind.as_ptr(), kind.len(), numbers.as_ptr(), count, bytes.as_ptr(), length) }
}

/// A message from the page, as it came.
pub(crate) struct RawMessage {
    pub kind: String,
    pub numbers: Vec<f64>,
    pub bytes: Vec<u8>,
}

pub(crate) fn next_message() -> Option<RawMessage> {
    if !raw::next_message() {
        return None;
    }
    let kind = String::from_utf8_lossy(&take_part()).into_owned();
    let numbers = take_part().as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    Some(RawMessage { kind, numbers, bytes: take_part() })
}

/// A value in one of the tables that the page gave the worker at its start.
pub(crate) fn look_up(table: &str, key: &str) -> Option<Vec<u8>> {
    // SAFETY: the worker only reads these two strings, before it returns.
    let is_there = unsafe { raw::look_up(table.as_ptr(), table.len(), key.as_ptr(), key.len()) };
    is_there.then(take_part)
}

pub(crate) fn look_up_text(table: &str, key: &str) -> Option<String> {
    String::from_utf8(look_up(table, key)?).ok()
}

fn take_part() -> Vec<u8> {
    let mut bytes = vec![0; raw::part_length()];
    // SAFETY: the worker writes as many bytes as `part_length` said.
    unsafe { raw::take_part(bytes.as_mut_ptr()) };
    bytes
}
