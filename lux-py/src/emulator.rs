//! The emulator, driven from Python.

use std::sync::Arc;

use lux_emu::limits::{MAX_SAVE_BYTES, MAX_TICKS};
use lux_emu::{Culprit, Event, Frame, Input, LimitError, Observer, Source, Tool};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};

use crate::arguments::{PathOrBytes, Word};
use crate::document::{self, Document};
use crate::error::{At, refusal};
use crate::events::{self, Events};
use crate::results::{Object, quoted};
use crate::{long_call, scenario};

/// The events that Python has not been given yet. They outlast an exception, so none is lost.
#[derive(Default)]
struct Untold(Vec<Event>);

impl Observer for Untold {
    #[inline]
    fn event(&mut self, event: &Event) {
        self.0.push(*event);
    }
}

/// A battle before tick 0, from a scenario's path or from values.
///
/// Values are a scenario file's keys, as one dict or as keyword arguments. There a `movelist` may also be
/// bytes or a `MoveFile`. `ticks`, `policy` and `window` go over a file's own, and `detail` adds what
/// `lux run --detail` does.
#[pyclass(module = "lux_emu")]
pub struct Emulator {
    inner: Box<lux_emu::Emulator>,
    name: String,
    untold: Untold,
    has_raised_fault: bool,
}

#[pymethods]
impl Emulator {
    #[new]
    #[pyo3(signature = (scenario=None, *, ticks=None, policy=None, window=None, detail=false, **keys))]
    fn new<'py>(
        py: Python<'py>,
        scenario: Option<Object<'py>>,
        ticks: Option<u32>,
        policy: Option<&str>,
        window: Option<u32>,
        detail: bool,
        keys: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let source = match (scenario, keys) {
            (Some(scenario), None) => scenario,
            (None, keys) => keys.unwrap_or_else(|| PyDict::new(py)).into_any(),
            (Some(_), Some(keys)) => {
                let only = "beside a scenario, Emulator() takes only ticks, policy, window and detail";
                return Err(PyTypeError::new_err(format!("{only}, and not {}", keys.keys())));
            }
        };
        let (mut scenario, name) = scenario::read(&source)?;
        // Values have no end of their own, at which a peer would settle.
        if scenario.ticks == 0 {
            scenario.ticks = ticks.unwrap_or(0);
        }
        let options = &mut scenario.options;
        options.policy = policy.map_or(Ok(options.policy), str::parse).at("policy")?;
        options.window = window.unwrap_or(options.window);
        options.detail = detail;
        options.count_questions |= detail;
        let inner =
            py.detach(|| lux_emu::Emulator::until(&scenario, ticks.unwrap_or(scenario.ticks))).at(&name)?;
        Ok(Self { inner: Box::new(inner), name, untold: Untold::default(), has_raised_fault: false })
    }

    /// The next tick to run.
    #[getter]
    fn next_tick(&self) -> u32 {
        self.inner.next_tick().0
    }

    /// The next frame to run. Freezes and rewinds make it differ from the tick.
    #[getter]
    fn frame(&self) -> u32 {
        self.inner.battle().frame().0
    }

    /// The hash of the battle's state, as the command prints it.
    #[getter]
    fn hash(&self) -> String {
        self.inner.battle().hash().to_string()
    }

    /// Whether the scenario's ticks have all run, or a script has failed. More can run all the same.
    #[getter]
    fn finished(&self) -> bool {
        self.inner.is_finished()
    }

    /// Whether one more frame would push an unconfirmed one out of the window, so that a peer calls `wait`.
    #[getter]
    fn must_wait(&mut self) -> bool {
        self.inner.inputs().must_wait()
    }

    /// The life that "p1" or "p2" has left in this round.
    fn life(&self, side: &str) -> PyResult<f32> {
        Ok(self.inner.battle().fighter(side.parse().at("side")?).life())
    }

    /// Runs one tick, and gives its events as a list of dicts.
    fn tick<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.inner.tick(&mut self.untold);
        self.raise_new_fault()?;
        self.tell(py)
    }

    /// Runs this many ticks or, with `None`, the rest of the scenario's, which end with the `summary` event.
    ///
    /// Ctrl-C stops it between two ticks, and the next call gives the events so far before its own.
    #[pyo3(signature = (ticks=None))]
    fn run(&mut self, py: Python<'_>, ticks: Option<u32>) -> PyResult<Events> {
        within_limit(ticks.unwrap_or(0), "ticks")?;
        let Self { inner, untold, has_raised_fault, .. } = self;
        let end = ticks.map(|ticks| inner.next_tick().0.saturating_add(ticks));
        long_call::in_steps(py, || {
            let is_done = match end {
                Some(end) => inner.next_tick().0 >= end || (inner.fault().is_some() && !*has_raised_fault),
                None => inner.is_finished(),
            };
            if !is_done {
                inner.tick(untold);
            }
            !is_done
        })?;
        // A summary would say that the scenario ran to its end.
        self.has_raised_fault &= ticks.is_some();
        self.raise_new_fault()?;
        if ticks.is_none() {
            self.inner.finish(&mut self.untold);
        }
        Ok(Events { events: std::mem::take(&mut self.untold.0), content: Arc::clone(self.inner.content()) })
    }

    /// Passes a tick on which the battle stands still and voices age, and gives its events.
    fn wait<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.inner.wait(&mut self.untold);
        self.tell(py)
    }

    /// The `summary` event of the run so far.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut summary = Untold::default();
        self.inner.finish(&mut summary);
        events::list(py, summary.0.last(), self.inner.content())?.get_item(0)
    }

    /// Holds one state of a side's pad, such as "3B" or "5", until the next. Gives the frame on which it acts.
    fn pad(&mut self, side: &str, keys: Word) -> PyResult<u32> {
        let input = Input::Pad { side: side.parse().at("side")?, keys: keys.parse("keys")? };
        Ok(self.inner.press(input).at("pad")?.0)
    }

    /// Gives an input, as in `input("damage", side="p2", amount=40)`, and says on which frame it acts.
    ///
    /// That is the next, after any input delay, unless `frame` says. If that frame has run, the next tick rolls
    /// back to it. A frame's inputs go in order of `source`, which is whoever gives them.
    #[pyo3(signature = (r#do, *, frame=None, source=0, **fields))]
    fn input(
        &mut self,
        py: Python<'_>,
        r#do: &str,
        frame: Option<u32>,
        source: u16,
        fields: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<u32> {
        let input = document::action(py, r#do, fields)?;
        match frame {
            Some(frame) => {
                self.inner.inputs().add(Frame(frame), Source(source.into()), input).map(|()| frame)
            }
            None => self.inner.press(input).map(|frame| frame.0),
        }
        .at("frame")
    }

    /// Replaces the inputs that a source gave for this `frame`, and rolls back if these differ. Each is a dict
    /// with its name under "do".
    #[pyo3(signature = (frame, inputs, *, source=0))]
    fn correct(&mut self, frame: u32, inputs: &Object<'_>, source: u16) -> PyResult<()> {
        let inputs = inputs.try_iter()?.map(|input| Document::of(input?.cast()?)?.read());
        let inputs = inputs.collect::<PyResult<Vec<Input>>>()?;
        self.inner.inputs().correct(Frame(frame), Source(source.into()), &inputs).at("frame")
    }

    /// Promises that no input of this frame or an earlier one will change.
    fn confirm(&mut self, frame: u32) {
        self.inner.inputs().confirm(Frame(frame));
    }

    /// Takes a tool action as the first thing in the next tick, as in `tool("rollback", frames=3)`.
    #[pyo3(signature = (r#do, **fields))]
    fn tool(&mut self, py: Python<'_>, r#do: &str, fields: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
        let tool = document::action(py, r#do, fields)?;
        if let Tool::FastForward { frames } = tool {
            within_limit(frames, "frames")?;
        }
        self.inner.apply_tool(tool, &mut self.untold);
        Ok(())
    }

    /// The whole state as bytes, for `load` or for `lux run --load`.
    fn save<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.inner.save())
    }

    /// Goes on from a state that was saved with the same content: its bytes, or its file's path.
    fn load(&mut self, py: Python<'_>, state: PathOrBytes) -> PyResult<()> {
        let place = state.place();
        py.detach(|| self.inner.load(&state.read(MAX_SAVE_BYTES)?).at(place))?;
        self.untold.0.clear();
        self.has_raised_fault &= self.inner.fault().is_some();
        Ok(())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<Emulator {} at tick {}, frame {}>",
            quoted(py, &self.name)?,
            self.next_tick(),
            self.frame()
        ))
    }
}

impl Emulator {
    fn tell<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = events::list(py, &self.untold.0, self.inner.content())?;
        self.untold.0.clear();
        Ok(list)
    }

    fn raise_new_fault(&mut self) -> PyResult<()> {
        match self.inner.fault() {
            Some(fault) if !std::mem::replace(&mut self.has_raised_fault, true) => {
                Err(refusal(&self.name, fault))
            }
            _ => Ok(()),
        }
    }
}

fn within_limit(ticks: u32, argument: &str) -> PyResult<()> {
    if ticks > MAX_TICKS { Err(refusal(argument, LimitError::TooLong(Culprit::Ticks))) } else { Ok(()) }
}
