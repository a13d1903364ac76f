//! Numbers to text and back, and lower case. In a browser JavaScript does these, which keeps their tables out of the
//! download.

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub use by_javascript::*;
#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
pub use by_rust::*;

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod by_javascript {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = String)]
        pub fn shown(number: f64) -> String;

        #[wasm_bindgen(js_name = Number)]
        fn number(text: &str) -> f64;
    }

    pub fn lowered(text: &str) -> String {
        js_sys::JsString::from(text).to_lower_case().into()
    }

    pub fn parsed(text: &str) -> Option<f64> {
        Some(short_decimal(text).unwrap_or_else(|| number(text)))
            .filter(|number| number.is_finite() && !text.is_empty())
    }

    /// Spares a file of duels millions of calls. Both terms of the division are exact, so it rounds as `Number` does.
    fn short_decimal(text: &str) -> Option<f64> {
        let (whole, part) = text.split_once('.').unwrap_or((text, ""));
        let mut digits = whole.bytes().chain(part.bytes());
        let is_short = !whole.is_empty() && text.len() <= 15;
        let value = digits.try_fold(0.0, |value, digit| {
            (is_short && digit.is_ascii_digit()).then(|| 10.0 * value + f64::from(digit - b'0'))
        })?;
        is_short.then(|| value / 10u64.pow(part.len() as u32) as f64)
    }
}

#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
mod by_rust {
    /// As JavaScript would print it.
    pub fn shown(number: f64) -> String {
        match number.abs() {
            f64::INFINITY => format!("{}Infinity", if number < 0.0 { "-" } else { "" }),
            size if size >= 1e21 || (size > 0.0 && size < 1e-6) => format!("{number:e}"),
            _ => number.to_string(),
        }
    }

    pub fn lowered(text: &str) -> String {
        text.to_lowercase()
    }

    /// A finite number, from digits with an optional sign, point and exponent.
    pub fn parsed(text: &str) -> Option<f64> {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}
