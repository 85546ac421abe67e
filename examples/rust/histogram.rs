//! A submission to examples/histogram. docs/exercises.md shows how to build it.

#[no_mangle]
pub unsafe extern "C" fn histogram(bytes: *const u8, n: usize, counts: *mut [u32; 256]) {
    let mut found = [0u32; 256];
    for &byte in std::slice::from_raw_parts(bytes, n) {
        found[usize::from(byte)] += 1;
    }
    counts.write(found);
}
