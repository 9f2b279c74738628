//! The terminal: taken over for a screen, and given back whatever happens.

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, Frame};

use super::key::Key;
use crate::solve::Cancel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Quit,
}

pub(crate) trait Screen {
    fn draw(&self, frame: &mut Frame<'_>);

    fn key(&mut self, key: Key) -> Flow;

    /// Pasted text is never taken as commands.
    fn paste(&mut self, _text: &str) {}

    /// Lets `elapsed` pass. Returns whether there is anything new to draw.
    fn tick(&mut self, elapsed: Duration) -> bool;
}

/// Restores the terminal when dropped. A panic restores it first through ratatui's hook, so that its message shows.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // A terminal that has gone away needs no restoring.
        let _ = execute!(io::stdout(), event::DisableBracketedPaste, ratatui::crossterm::cursor::Show);
        if !std::thread::panicking() {
            let _ = ratatui::try_restore();
        }
    }
}

/// Shows `screen` until it quits or `stop` is set, which a hang-up does.
pub(crate) fn run(screen: &mut impl Screen, stop: &Cancel) -> io::Result<()> {
    // A screen cannot go on without its terminal, so a hang-up stops it even under `nohup`.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.flag())?;
    // The screens decide on colour. Left alone, crossterm would obey `NO_COLOR` over `--color always`.
    ratatui::crossterm::style::force_color_output(true);
    let _restore = Restore;
    // Never dropped: ratatui's destructor prints an error if the terminal is closed, and that print panics.
    let mut terminal = std::mem::ManuallyDrop::new(ratatui::try_init()?);
    // Not every terminal knows this mode.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    event_loop(screen, &mut terminal, &spawn_reader()?, stop)
}

/// Reading never returns once the terminal is closed, so it has a thread of its own.
fn spawn_reader() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = channel();
    std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}

fn event_loop(
    screen: &mut impl Screen,
    terminal: &mut DefaultTerminal,
    events: &Receiver<io::Result<Event>>,
    stop: &Cancel,
) -> io::Result<()> {
    const TICK: Duration = Duration::from_millis(25);
    let mut stale = true;
    let mut last_tick = Instant::now();
    while !stop.is_cancelled() {
        // Keys that are waiting come before drawing, so that a held key never lags.
        let mut event = events.try_recv().ok();
        if event.is_none() {
            if std::mem::take(&mut stale) {
                terminal.draw(|frame| screen.draw(frame))?;
            }
            event = events.recv_timeout(TICK).ok();
        }
        stale |= event.is_some();
        match event.transpose()? {
            Some(Event::Paste(text)) => screen.paste(&text),
            Some(event) if Key::of(&event).is_some_and(|key| screen.key(key) == Flow::Quit) => break,
            _ => {}
        }
        stale |= screen.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed());
    }
    Ok(())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    struct Faulty;

    impl Screen for Faulty {
        fn draw(&self, _: &mut Frame<'_>) {}

        fn key(&mut self, _: Key) -> Flow {
            Flow::Continue
        }

        fn tick(&mut self, _: Duration) -> bool {
            panic!("the screen broke")
        }
    }

    /// The test runs itself again, inside a pseudo-terminal.
    #[test]
    fn a_panic_gives_the_terminal_back_and_shows_its_message() {
        const INSIDE: &str = "SOKOTOOL_TEST_IN_TERMINAL";
        if std::env::var_os(INSIDE).is_some() {
            return run(&mut Faulty, &Cancel::default()).unwrap();
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pair.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        command.env(INSIDE, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(pair.master.get_termios().unwrap().local_flags, before);
        let enter = "\x1b[?1049h";
        let leave = "\x1b[?1049l";
        let show_cursor = "\x1b[?25h";
        let places = [enter, leave, "the screen broke", show_cursor].map(|text| output.find(text));
        assert!(places[0].is_some() && places.is_sorted(), "{output:?}");
        // Leaving twice would put the cursor back above the message, which the prompt would then overwrite.
        assert_eq!(output.matches(leave).count(), 1, "{output:?}");
    }
}
