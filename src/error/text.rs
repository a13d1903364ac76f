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
        Some(number(text)).filter(|number| number.is_finite() && !text.is_empty())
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
