//! The calls into the page. `assets/web/program.js` is their other half.

#[link(wasm_import_module = "arclab")]
unsafe extern "C" {
    /// Since the page began.
    pub safe fn milliseconds() -> f64;
    pub safe fn milliseconds_since_1970() -> f64;
    /// Returns the length of the reply, or −1 for none.
    fn call(
        name: *const u8,
        name_length: usize,
        key: *const u8,
        key_length: usize,
        data: *const u8,
        length: usize,
    ) -> isize;
    fn copy_reply(to: *mut u8);
}

/// Calls the page's function of this name.
pub fn ask(name: &str, key: &str, data: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: the page reads only within the lengths, and writes as much as it said that it would.
    unsafe {
        let length = call(name.as_ptr(), name.len(), key.as_ptr(), key.len(), data.as_ptr(), data.len());
        let mut reply = vec![0; usize::try_from(length).ok()?];
        copy_reply(reply.as_mut_ptr());
        Some(reply)
    }
}

pub fn text(name: &str, key: &str) -> Option<String> {
    String::from_utf8(ask(name, key, &[])?).ok()
}
