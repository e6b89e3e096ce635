//! One run of a gate's program. A thread tends each of its three pipes, so that none can block another.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Far more than any `deliver` line takes.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// How much of the end of its standard error is kept.
const KEPT_ERROR_BYTES: usize = 2 << 10;
const LINES_AHEAD: usize = 1024;
/// How long the last of its standard error may take to come.
const LAST_WORDS: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_micros(200);

enum News {
    TookInput,
    Line(Vec<u8>),
    OutputClosed,
}

/// It has taken no input and given no answer for the whole of its time.
#[derive(Debug)]
pub struct Hung;

/// It ends the program when it is dropped.
pub struct Process {
    child: Child,
    news: Receiver<News>,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    timeout: Duration,
    last_progress: Instant,
}

impl Process {
    /// Starts a program, and has `write` give it its input.
    pub fn start(
        command: &mut Command,
        timeout: Duration,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), mut stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, news) = mpsc::sync_channel(LINES_AHEAD);
        let errors = Arc::new(Mutex::new(Vec::new()));

        // No thread is joined, since a program's own children may keep a pipe open after it.
        let mut input = Input(stdin, sender.clone());
        // A program that stops reading is judged by what it printed, and by how it ends.
        thread::spawn(move || write(&mut input));
        thread::spawn(move || read_lines(stdout, &sender));
        let mut tail = Tail(Arc::clone(&errors));
        let error_reader = thread::spawn(move || _ = io::copy(&mut stderr, &mut tail));
        Ok(Self { child, news, errors, error_reader, timeout, last_progress: Instant::now() })
    }

    /// The next line of its output with its end, or the start of one that is far too long.
    pub fn next_line(&mut self) -> Result<Option<Vec<u8>>, Hung> {
        loop {
            match self.news.recv_timeout(self.time_left()?) {
                Ok(News::TookInput) => self.note_progress(),
                Ok(News::Line(line)) => return Ok(Some(line)),
                Ok(News::OutputClosed) | Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => return Err(Hung),
            }
        }
    }

    /// Gives it its whole time again.
    pub fn note_progress(&mut self) {
        self.last_progress = Instant::now();
    }

    /// Waits for it to end, once its output has.
    pub fn wait(&mut self) -> Result<io::Result<ExitStatus>, Hung> {
        loop {
            if let Some(status) = self.child.try_wait().transpose() {
                return Ok(status);
            }
            if self.news.try_iter().count() > 0 {
                self.note_progress();
            }
            thread::sleep(self.time_left()?.min(POLL));
        }
    }

    /// Ends it, and gives the end of what it wrote to standard error.
    pub fn last_words(mut self) -> String {
        self.end();
        let ended = Instant::now();
        while !self.error_reader.is_finished() && ended.elapsed() < LAST_WORDS {
            thread::sleep(POLL);
        }
        String::from_utf8_lossy(&self.errors.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }

    fn time_left(&self) -> Result<Duration, Hung> {
        self.timeout.checked_sub(self.last_progress.elapsed()).ok_or(Hung)
    }

    fn end(&mut self) {
        // Both fail only if it is gone already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn read_lines(stdout: impl Read, sender: &SyncSender<News>) -> Option<()> {
    let mut reader = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        match reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(1..) => sender.send(News::Line(line)).ok()?,
            _ => return sender.send(News::OutputClosed).ok(),
        }
    }
}

/// Its standard input, which tells of each part that it takes.
struct Input(ChildStdin, SyncSender<News>);

impl Write for Input {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // If there is no room for the news, answers are coming in.
        self.0.write(bytes).inspect(|_| _ = self.1.try_send(News::TookInput))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Keeps the last of all that is written to it.
struct Tail(Arc<Mutex<Vec<u8>>>);

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(bytes);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
