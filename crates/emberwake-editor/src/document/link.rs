//! A bundle in a link's fragment, which a browser sends to no server.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};

use super::{Bundle, Origin};

pub const KEY: &str = "#effect=";
/// The most that a link may unpack to.
const MOST_BYTES: usize = 32 << 20;

pub fn fragment_of(bundle: &str) -> String {
    KEY.to_owned() + &BASE64.encode(compress_to_vec_zlib(bundle.as_bytes(), 9))
}

pub fn read(fragment: &str) -> Result<Bundle, String> {
    let packed = fragment.strip_prefix(KEY).and_then(|packed| BASE64.decode(packed.trim()).ok());
    let text = packed.and_then(|packed| decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).ok());
    let bundle = Bundle::read(&text.ok_or("it is cut short, damaged or too large")?)?;
    // A stranger's link has no say in where the effect is saved.
    Ok(Bundle { origin: Origin { title: bundle.origin.title.clone(), ..Default::default() }, ..bundle })
}
