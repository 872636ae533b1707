//! A progress bar on standard error, if that is a terminal and the work turns out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Does `work`, which is stage `stage` of `stages`, counted from 1, under a bar that is then erased.
pub fn during<T>((stage, stages): (u64, u64), what: String, work: impl FnOnce() -> T) -> T {
    let shown = std::io::stderr().is_terminal().then(|| show(stage, stages, what));
    let result = work();
    if let Some((working, drawing)) = shown {
        drop(working);
        // A bar that fails to draw is no reason to lose the work.
        let _ = drawing.join();
    }
    result
}

/// Draws until the sender is dropped.
fn show(stage: u64, stages: u64, what: String) -> (Sender<()>, JoinHandle<()>) {
    let (working, done) = mpsc::channel();
    let draw = move || {
        let style = ProgressStyle::with_template("{spinner} [{bar:24}] {elapsed:>3} {wide_msg}");
        let style =
            style.expect("the template is valid").progress_chars("=> ").tick_chars("|/-\\ ");
        let bar = ProgressBar::with_draw_target(Some(2 * stages), ProgressDrawTarget::stderr());
        let bar = bar.with_style(style).with_message(what).with_position(2 * stage - 1);
        let mut wait = PATIENCE;
        while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            bar.tick();
            wait = REDRAW;
        }
        bar.finish_and_clear();
    };
    (working, thread::spawn(draw))
}
