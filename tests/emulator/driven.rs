//! Content from values, and a host that its caller drives.

use lux_emu::lux_audio_sim::ledger::Policy;
use lux_emu::lux_audio_sim::{Timeline, TimelineEntry};
use lux_emu::lux_core::{CueId, DilatedTime, Effect, SheetRef};
use lux_emu::{
    Battle, Capacity, Content, ContentError, Dispatcher, Event, EventKind, Frame, Host, Input, InputError,
    Interference, MoveKey, Options, SetupError, Side, Tool,
};
use proptest::prelude::*;

const HIT: Input = Input::Damage { side: Side::P2, amount: 40.0 };

fn slash() -> Timeline<Effect> {
    let whoosh = TimelineEntry::at(1, Effect::Sound { cue: CueId(12), sheet: SheetRef::default() });
    Timeline::new(DilatedTime(10.0), vec![whoosh], vec![]).unwrap()
}

fn content() -> Content {
    Content::builder().add_move("slash", slash()).build().unwrap()
}

fn play(side: Side) -> Input {
    Input::Play { side, key: MoveKey::parse("slash") }
}

fn options(policy: Policy) -> Options {
    let mut options = Options::default();
    (options.window, options.policy) = (7, policy);
    options
}

fn after(ticks: u32) -> Host {
    let mut host = Host::new(content(), options(Policy::Reconcile)).unwrap();
    (0..ticks).for_each(|_| _ = host.tick(&mut ()));
    host
}

fn events_of_tick(host: &mut Host) -> Vec<EventKind> {
    let mut kinds = Vec::new();
    host.tick(&mut |event: &Event| kinds.push(event.kind));
    kinds
}

#[test]
fn content_from_values_is_the_content_of_the_same_scenario() {
    let text = "ticks = 0\nmoves.slash = { length = 10, events = { frame = 1, do = 'sound', cue = 12 } }";
    assert_eq!(content().fingerprint(), crate::scenario(text).content.fingerprint());
}

#[test]
fn two_moves_with_one_name_are_refused() {
    let built = Content::builder().add_move("a-b", slash()).add_move("A_B", slash()).build();
    assert!(matches!(built, Err(ContentError::SameName(..))));
}

#[test]
fn a_whole_move_file_gives_every_move_in_it() {
    let content = Content::builder()
        .move_file(Side::P2, include_bytes!("released/fighter.khd").into())
        .build()
        .unwrap();
    assert_eq!(content.move_tables(Side::P2)[1], ["0x10", "0x1002"].map(MoveKey::parse));
    assert!(content.warnings().is_empty());
}

#[test]
fn a_late_input_rolls_back_to_its_frame_on_the_next_tick() {
    let mut host = after(10);
    host.inputs().add(Frame(6), Side::P1, HIT).unwrap();
    assert_eq!(events_of_tick(&mut host)[0], EventKind::Rollback { to: Frame(6), frames: 4 });
}

#[test]
fn a_prediction_that_was_right_rolls_nothing_back() {
    let mut host = after(3);
    host.inputs().add(Frame(3), Side::P1, HIT).unwrap();
    host.tick(&mut ());
    host.inputs().correct(Frame(3), Side::P1, &[HIT]).unwrap();
    assert_eq!(events_of_tick(&mut host), []);
}

#[test]
fn an_input_behind_the_window_is_refused() {
    let mut host = after(10);
    assert_eq!(
        host.inputs().add(Frame(2), Side::P1, HIT),
        Err(InputError::TooLate { frame: Frame(2), window: 7 })
    );
    assert_eq!(host.inputs().add(Frame(3), Side::P1, HIT), Ok(()));
}

#[test]
fn a_confirmed_frame_takes_a_repeat_of_its_inputs_and_no_change() {
    let mut host = after(10);
    host.inputs().confirm(Frame(8));
    assert_eq!(host.inputs().correct(Frame(8), Side::P1, &[]), Ok(()));
    assert_eq!(host.inputs().add(Frame(8), Side::P1, HIT), Err(InputError::Confirmed(Frame(8))));
}

#[test]
fn a_full_host_refuses_an_input() {
    let mut capacity = Capacity::new(0, 0);
    capacity.inputs = 1;
    let mut host = Host::with_capacity(content(), Options::default(), capacity).unwrap();
    let added = [5, 6].map(|frame| host.inputs().add(Frame(frame), Side::P1, HIT));
    assert_eq!(added, [Ok(()), Err(InputError::Full(1))]);
}

#[test]
fn a_window_past_the_limit_is_refused() {
    let mut options = Options::default();
    options.window = u32::MAX;
    assert_eq!(Host::new(content(), options).unwrap_err(), SetupError::TooDeep);
}

#[test]
fn a_confirmation_plays_the_sound_that_waited_for_it() {
    let mut host = Host::new(content(), options(Policy::Confirmed)).unwrap();
    host.inputs().add(Frame(0), Side::P1, play(Side::P1)).unwrap();
    (0..3).for_each(|_| _ = host.tick(&mut ()));
    let before = host.player().voices().len();
    host.inputs().confirm(Frame(1));
    host.tick(&mut ());
    assert_eq!((before, host.player().voices().len()), (0, 1));
}

#[test]
fn a_peer_must_wait_once_a_whole_window_is_unconfirmed() {
    assert_eq!([6, 7].map(|ticks| after(ticks).inputs().must_wait()), [false, true]);
    let mut host = after(7);
    host.wait(&mut ());
    host.inputs().confirm(Frame(0));
    assert_eq!((host.inputs().must_wait(), host.battle().frame(), host.next_tick().0), (false, Frame(7), 8));
}

#[test]
fn a_state_of_version_1_has_no_inputs_and_cannot_be_rolled_back_behind() {
    let content = crate::scenario(include_str!("released/training.toml")).content;
    let mut host = Host::new(content, Options::default()).unwrap();
    host.load(include_bytes!("released/training.10.state")).unwrap();
    assert_eq!(host.inputs().add(Frame(9), Side::P1, HIT), Err(InputError::Confirmed(Frame(9))));
}

#[test]
fn a_long_match_of_late_inputs_allocates_nothing() {
    let (mut host, inputs) = (after(7), Side::ALL.map(play));
    let measured = allocation_counter::measure(|| {
        for frame in (0..20_000).map(Frame) {
            let side = Side::ALL[frame.0 as usize % 2];
            host.inputs().correct(frame, side, &[inputs[side.index()]]).unwrap();
            host.inputs().confirm(frame);
            host.tick(&mut ());
        }
    });
    assert_eq!((measured.count_total, host.battle().frame()), (0, Frame(20_007)));
}

#[test]
fn inputs_and_tools_come_back_from_their_serde_form() {
    let everything = crate::scenario(include_str!("released/everything.toml"));
    let all = (everything.inputs, crate::scenario(include_str!("released/frozen.toml")).tools);
    assert_eq!(all, serde_json::from_str(&serde_json::to_string(&all).unwrap()).unwrap());
}

fn any_input() -> impl Strategy<Value = Option<Input>> {
    // Either source can move P1, so the order within a frame shows.
    let some = [
        play(Side::P1),
        play(Side::P2),
        Input::Stop { side: Side::P1 },
        Input::Hitstop { side: Side::P1, frames: 2 },
        HIT,
    ];
    prop::option::of(prop::sample::select(some.to_vec()))
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Each frame has, for each side, a guess, the truth, and how late the truth comes.
    #[test]
    fn whatever_is_guessed_the_host_ends_where_the_true_inputs_lead(
        frames in prop::collection::vec(prop::array::uniform2((any_input(), any_input(), 0..=7_usize)), 40),
        rewind_on in 0..40_usize,
    ) {
        let mut host = after(0);
        for now in 0..48 {
            for (frame, sides) in frames.iter().enumerate() {
                for (side, (guess, truth, late)) in Side::ALL.into_iter().zip(sides).rev() {
                    let news = if now == frame + late { truth } else if now == frame { guess } else { continue };
                    host.inputs().correct(Frame(frame as u32), side, news.as_slice()).unwrap();
                }
            }
            if now == rewind_on {
                host.apply_tool(Tool::Rewind { frames: 4 }, &mut ());
            }
            while host.battle().frame().0 as usize <= now {
                host.tick(&mut ());
            }
        }

        let content = content();
        let mut straight = Battle::new(&content, 0);
        for frame in 0..48 {
            let truths = frames.get(frame).into_iter().flatten().filter_map(|(_, truth, _)| truth.as_ref());
            straight.step(&content, truths, Interference::default(), &mut Dispatcher::default());
        }
        prop_assert_eq!(host.battle(), &straight);
    }
}
