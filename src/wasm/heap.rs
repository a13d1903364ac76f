//! The allocator, which is quicker than the default.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};

use talc::base::{Talc, binning::Binning};
use talc::{cell::TalcSyncCell, source::Source, wasm::WasmBinning};

const PAGE: usize = 1 << 16;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Quarters, WasmBinning> = TalcSyncCell::new_wasm(Quarters { end: None });

/// Grows the memory by a quarter or more. Each growth can set off the host's garbage collector, so talc's own
/// sources, which add a page at a time, make a battle with large tables several times slower.
#[derive(Debug)]
struct Quarters {
    end: Option<std::ptr::NonNull<u8>>,
}

// SAFETY: it does not allocate.
unsafe impl Source for Quarters {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let pages = (layout.size() / PAGE + 2).max(memory_size::<0>() / 4);
        let start = memory_grow::<0>(pages).checked_mul(PAGE).ok_or(())?;
        let end = start.checked_add(pages * PAGE).ok_or(())?;
        // SAFETY: the pages from `start` to `end` are new, and nothing else grows the memory, so they join the heap.
        talc.source.end = unsafe {
            match talc.source.end {
                Some(old) => Some(talc.extend(old, end as *mut u8)),
                None => talc.claim(start as *mut u8, end - start),
            }
        };
        Ok(())
    }
}
