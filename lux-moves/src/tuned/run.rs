//! Runs translated scripts.

use arrayvec::ArrayVec;

use super::code::{Action, Code, Node, NodeId};
use super::host::Host;
use super::value::{Level, Value};
use super::walk;
use crate::error::Fault;
use crate::file::MoveFile;
use crate::instruction::Binary;
use crate::limits::{MAX_DEPTH, MAX_STACK};
use crate::machine::{self, Budget, RUN_SCRIPT, SHARED_VARIABLES, Stop};
use crate::move_id::MoveId;

/// The same as [`machine::run`].
pub fn run<'a>(
    file: &MoveFile,
    id: MoveId,
    arguments: &[i16],
    host: &mut impl Host<'a>,
) -> Result<i16, Stop> {
    if host.code().is_none() {
        return machine::run(file, id, arguments, host);
    }
    let Some(script) = file.slot(id).and_then(|slot| slot.script()) else { return Ok(0) };
    let levels = host.budget().levels;
    let level = Level(levels.checked_sub(1).ok_or(Fault::TooDeep.at(script))? as u8);
    let mut code = borrow_code(host);
    if levels == Budget::FULL.levels {
        code.make_room();
    }
    let (script, setting) = (script as u32, host.setting());
    let at = match arguments {
        [] => code.usual_start(script, level, setting),
        _ => {
            code.start(file.bytes(), script, level, setting, arguments.iter().map(|it| Value::constant(*it)))
        }
    };
    let mut cursor = Cursor { at, edge: 0, callers: ArrayVec::new(), arguments: [0; _] };
    let result = loop {
        match follow(code, &mut cursor, host) {
            Pause::Done(result) => break result,
            Pause::Walk => {
                if let Err(fault) = walk::edge(file, code, cursor.at, cursor.edge, host) {
                    break Err(fault.into());
                }
            }
            Pause::Call { function, to, count } => {
                host.budget().levels = code.places[cursor.at as usize].level.0.into();
                give_back(code, host);
                let result = match function {
                    RUN_SCRIPT => run_named(file, &cursor.arguments[..count], host),
                    _ => host.call(function, &cursor.arguments[..count]),
                };
                code = borrow_code(host);
                let Ok(value) = result else { break result };
                (code.registers[usize::from(to)], cursor.edge) = (value, (value != 0).into());
            }
        }
    };
    host.budget().levels = levels;
    give_back(code, host);
    result
}

/// The same as [`machine::run_named`].
pub fn run_named<'a>(file: &MoveFile, arguments: &[i16], host: &mut impl Host<'a>) -> Result<i16, Stop> {
    let [id, arguments @ ..] = arguments else { return Ok(0) };
    run(file, MoveId(id.cast_unsigned()), arguments, host)
}

fn borrow_code<'a>(host: &mut impl Host<'a>) -> &'a mut Code {
    let code = host.code().take().expect("every run gives the code back");
    code.registers[..SHARED_VARIABLES].copy_from_slice(host.shared());
    code
}

fn give_back<'a>(code: &'a mut Code, host: &mut impl Host<'a>) {
    host.shared().copy_from_slice(&code.registers[..SHARED_VARIABLES]);
    *host.code() = Some(code);
}

/// Where a run stands.
struct Cursor {
    /// The edge to take next.
    at: NodeId,
    edge: usize,
    /// The nodes that entered the running scripts, each with the register for its result.
    callers: ArrayVec<(NodeId, u16), MAX_DEPTH>,
    /// Those of the last call.
    arguments: [i16; MAX_STACK],
}

/// What cannot be done while the code is being read.
enum Pause {
    Done(Result<i16, Stop>),
    /// The edge is new, or too long for what is left of the budget.
    Walk,
    /// A call that may run further scripts.
    Call {
        function: u8,
        to: u16,
        count: usize,
    },
}

#[inline(never)]
fn follow<'a, H: Host<'a>>(code: &mut Code, cursor: &mut Cursor, host: &mut H) -> Pause {
    let (nodes, registers) = (&code.nodes[..], &mut *code.registers);
    let mut fuel = host.budget().instructions;
    let mut node = &nodes[cursor.at as usize];
    let id_of = |node| (std::ptr::from_ref::<Node>(node).addr() - nodes.as_ptr().addr()) / size_of::<Node>();
    let pause = 'run: {
        // Each use is a branch of its own, which the processor can predict.
        macro_rules! take {
            ($edge:expr) => {{
                let edge = &node.edges[$edge];
                let is_short;
                (fuel, is_short) = fuel.overflowing_sub(edge.cost);
                if is_short {
                    std::hint::cold_path();
                    (cursor.edge, fuel) = ($edge, fuel.wrapping_add(std::hint::black_box(edge).cost));
                    break 'run Pause::Walk;
                }
                node = &nodes[edge.to as usize];
            }};
        }
        macro_rules! branch {
            ($holds:expr) => {
                if $holds { take!(1) } else { take!(0) }
            };
        }
        macro_rules! finish {
            ($to:expr, $value:expr) => {{
                let value = $value;
                registers[usize::from($to)] = value;
                branch!(value != 0)
            }};
        }
        take!(cursor.edge);
        loop {
            // The processor predicts comparisons better than one jump through a table, so the most
            // frequent actions come first. `black_box` keeps the compiler from joining the two matches.
            match &node.action {
                Action::TestRegister(test) => {
                    branch!(test.holds(registers));
                    continue;
                }
                Action::TestWord(test) => {
                    branch!(test.holds(host.words()));
                    continue;
                }
                Action::Shortcut { shortcut, to, a, b } => {
                    finish!(*to, host.take_shortcut(*shortcut, a.read(registers), b.read(registers)));
                    continue;
                }
                _ => {}
            }
            match std::hint::black_box(&node.action) {
                Action::TestRegister(_) | Action::TestWord(_) | Action::Shortcut { .. } => {}
                Action::TestOther(test) => branch!(test.holds(host.other_words())),
                Action::Switch(bits) => {
                    let case = usize::from(bits.read(host.words(), registers));
                    node = &nodes[id_of(node) + case / 2];
                    take!(case % 2);
                }
                Action::Write(write) => {
                    write.apply(host.words());
                    take!(0);
                }
                Action::Copy { to, from } => {
                    registers[usize::from(*to)] = from.read(registers);
                    take!(0);
                }
                Action::Set(stores) => {
                    stores.iter().for_each(|(to, value)| registers[usize::from(*to)] = *value);
                    take!(0);
                }
                Action::Compute { operation, to, left, right } => {
                    finish!(*to, operation.of(left.read(registers), right.read(registers)));
                }
                Action::LoadAndAdd { step, to, variable } => {
                    let old = registers[usize::from(*variable)];
                    registers[usize::from(*variable)] = Binary::Add.of(old, (*step).into());
                    registers[usize::from(*to)] = old;
                    take!(0);
                }
                &Action::Call { function, to, arguments } => {
                    let values = arguments.of(&code.values);
                    let arguments = &mut cursor.arguments[..values.len()];
                    arguments.iter_mut().zip(values).for_each(|(to, from)| *to = from.read(registers));
                    if function == RUN_SCRIPT || H::runs_scripts(function) {
                        break Pause::Call { function, to, count: values.len() };
                    }
                    match host.call(function, arguments) {
                        Ok(value) => finish!(to, value),
                        stop => break Pause::Done(stop),
                    }
                }
                Action::Enter { to, start } => {
                    cursor.callers.push((id_of(node) as NodeId, *to));
                    node = &nodes[*start as usize];
                    take!(0);
                }
                Action::Return(value) => {
                    let value = value.read(registers);
                    let Some((caller, to)) = cursor.callers.pop() else { break Pause::Done(Ok(value)) };
                    node = &nodes[caller as usize];
                    finish!(to, value);
                }
                Action::Break => break Pause::Done(Err(Stop::Break)),
                Action::Start | Action::Caller => take!(0),
            }
        }
    };
    (cursor.at, host.budget().instructions) = (id_of(node) as NodeId, fuel);
    pause
}
