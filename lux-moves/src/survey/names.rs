//! Words for scripts' numbers. The facts are Scuffle's (MIT).

use lux_core::Character;

use crate::live::meets;
use crate::pad::Pad;

#[rustfmt::skip]
const VOICE_CATEGORIES: [&str; 55] = [
    "intro as player 1", "intro as player 2", "intro against a rival", "win", "win against a rival",
    "character select", "call", "demo", "opening remark", "closing remark", "remark", "punish", "tease",
    "critical edge start", "critical edge", "critical edge end", "critical edge knockout", "finisher", "throw",
    "fighter's own line", "reversal edge start", "reversal edge parry", "reversal edge line",
    "reversal edge deflected", "reversal edge blocked", "reversal edge lethal hit", "reversal edge dodge",
    "reversal edge late in a round", "soul charge", "deciding blow", "laugh", "failed guard impact",
    "failed guard impact at low life", "ukemi", "ukemi at low life", "guard crush", "taunt", "time out",
    "light attack", "medium attack", "heavy attack", "block", "light hurt", "medium hurt", "heavy hurt",
    "special hurt 1", "special hurt 2", "hurt through guard", "wall hit", "drained", "quake", "dizzy",
    "knockout or ring out", "light breathing", "heavy breathing",
];

#[rustfmt::skip]
const VOICE_GROUPS: [&str; 16] = [
    "light hurt", "medium hurt", "", "", "light attack", "medium attack", "heavy attack", "light ukemi",
    "heavy ukemi", "missed guard impact 1", "missed guard impact 2", "special hurt", "grunt 1", "grunt 2",
    "intro", "win",
];

fn listed(names: &[&'static str], index: usize) -> Option<&'static str> {
    names.get(index).copied().filter(|name| !name.is_empty())
}

pub fn voice_category(category: u32) -> Option<&'static str> {
    listed(&VOICE_CATEGORIES, category as usize)
}

pub fn voice_group(group: u16) -> Option<&'static str> {
    listed(&VOICE_GROUPS, group.into())
}

pub fn trail_part(tag: u16) -> Option<&'static str> {
    if tag == 0 { Some("every trail") } else { lux_trace::Tag::try_from(tag).ok()?.part_name() }
}

pub fn number(number: u32) -> String {
    let words = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    listed(&words, number as usize).map_or_else(|| number.to_string(), Into::into)
}

pub fn effect(effect: u16) -> Option<&'static str> {
    Some(match effect {
        0x04 | 0x09 => "push along the ground",
        0x05 | 0x0A => "push upwards",
        0x06..=0x08 => "stop moving",
        0x0D => "turn",
        0x15 => "animation's speed",
        0x18 => "move's speed",
        0x1A | 0x2B => "grapple",
        0x25 => "throw's damage",
        0x28 => "hand pose",
        0x33 => "drop the queued transition",
        0x4D => "shake the camera",
        0x3E8 => "open a trail",
        0x3EB => "facial expression",
        0x3EC => "close a trail",
        0x3F1 => "darken the screen",
        0x7D0 => "sound",
        0x7D1 | 0x7E9 => "voice",
        0x7DF => "voice from a group",
        0x7E6 => "start a sustained sound",
        0x7E7 => "stop a sound",
        0x13A1 | 0x13E2 => "set a gauge",
        0x13A2 | 0x13E0 | 0x13E3 => "add to a gauge",
        0x13A8 => "game's speed",
        0x13C0 => "hit's sound and strength",
        0x13CD => "fighter's speed",
        0x13CE => "opponent's speed",
        0x13D0 | 0x13D1 | 0x13E1 => "lethal hit",
        0x13D8 => "damage scaling",
        0x1786 | 0x1789 => "mark the ground",
        0x2332 | 0x2333 | 0x2337 => "camera",
        0x2718 => "start a visual effect",
        0x271D => "stop a visual effect",
        _ => return None,
    })
}

/// What a question is about.
pub fn question(question: u16) -> Option<&'static str> {
    Some(match question {
        0x01 | 0x03 | 0x24 | 0x13AE => "direction",
        0x05 => "buttons held",
        0x06 => "buttons pressed",
        0x08 => "frame test",
        0x09 => "last run",
        0x0B | 0x5F => "flag set",
        0x0C => "flag clear",
        0x0E | 0x13B3 => "own move",
        0x10 => "entry run",
        0x11 | 0x13C5 => "character",
        0x13 | 0x42 => "angle to the opponent",
        0x14 | 0x9C => "distance",
        0x15 => "battle's phase",
        0x1A => "stun left",
        0x1C | 0x61 => "opponent's flag set",
        0x1D | 0x62 => "opponent's flag clear",
        0x20 => "buttons held for a time",
        0x22 | 0x97 => "cell",
        0x23 | 0x98 => "opponent's cell",
        0x25 | 0x13AF => "new direction",
        0x2A => "side of the opponent",
        0x2B | 0x2C | 0x84 => "motion",
        0x30 => "opponent's swing",
        0x33 => "opponent's attack level",
        0x35 => "counter hit",
        0x3C | 0x8A | 0x13C6 => "opponent's character",
        0x41 | 0x8F => "queued transition",
        0x54 => "exit run",
        0x56 => "height above the ground",
        0x59 => "gender",
        0x5A => "opponent's gender",
        0x5D => "opponent's angle",
        0x66 => "flag just set",
        0x67 => "flag just cleared",
        0x6B => "style",
        0x75 => "weapon",
        0x76 => "opponent's weapon",
        0x7B => "life",
        0x7F => "chance in per cent",
        0x90 | 0x91 => "opponent's direction",
        0x92 | 0x93 => "opponent's buttons",
        0x138A | 0x13CF => "gauge",
        0x138C => "opponent's attack strength",
        0x1399 => "active frame",
        0x139A | 0x139B => "frame",
        0x139E => "broken armour",
        0x139F => "opponent's broken armour",
        0x13AC => "opponent's move",
        0x13BD => "opponent's life",
        0x13CE => "opponent's gauge",
        0x13D2 => "regular character",
        0x13D3 => "body height",
        _ => return None,
    })
}

/// A question with its arguments, as a thing that has a value.
pub fn asked(number: u16, arguments: &[i16]) -> String {
    let list: Vec<_> = arguments.iter().map(i16::to_string).collect();
    let list = if list.is_empty() { String::new() } else { format!("({})", list.join(" ")) };
    let name = question(number).map(|name| format!(" [{name}]")).unwrap_or_default();
    format!("question {number:#x}{list}{name}")
}

/// The condition that a question gets a yes, or a no.
pub fn answer(question: u16, arguments: &[i16], yes: bool) -> String {
    let word = |index: usize| arguments.get(index).copied().unwrap_or(0);
    let (a, b) = (word(0), word(1));
    let pick = |holds: &str, fails: &str| if yes { holds } else { fails }.to_owned();
    let is = if yes { "is" } else { "is not" };
    let who = || Character::from_id(a.cast_unsigned()).map_or(format!("{a:#x}"), |it| it.to_string());
    match (question, a) {
        (0x66, 0x1B) => pick("on hit", "not as it hits"),
        (0x66, 0x2E) => pick("on block", "not as it is blocked"),
        (0x66, 0x1C) => pick("on a miss", "not as it misses"),
        (0x0B, 0x1B) => pick("on hit", "unless it has hit"),
        (0x0B, 0x2E) => pick("on block", "unless it was blocked"),
        (0x0B, 0x1C) => pick("on a miss", "unless it has missed"),
        (0x35, _) => pick("on counter hit", "without a counter hit"),
        (0x0B, _) => format!("if the fighter {is} {}", flag(a)),
        (0x66, _) if yes => format!("once the fighter is {}", flag(a)),
        (0x67, _) if yes => format!("once the fighter is no longer {}", flag(a)),
        (0x57, _) => pick("on touching the ground", "off the ground"),
        (0x1C | 0x61, _) => format!("if the opponent {is} {}", flag(a)),
        (0x05, _) if a >= 0 => format!("when {} {is} held", buttons(a)),
        (0x20, _) if a >= 0 => format!("when {} {is} held for {b} frames", buttons(a)),
        (0x06, _) if a >= 0 => format!("when {} {is} pressed", buttons(a)),
        (0x24 | 0x13AE, _) => format!("when the direction {is} {}", directions(arguments)),
        (0x25 | 0x13AF, _) => format!("when {} {is} tapped", directions(arguments)),
        (0x2B | 0x2C | 0x84, _) => format!("when motion {a:#x} {is} made"),
        (0x11 | 0x13C5, _) => format!("if the fighter {is} {}", who()),
        (0x6B, _) => format!("if the style {is} {}", who()),
        (0x3C | 0x8A | 0x13C6, _) => format!("if the opponent {is} {}", who()),
        (0x138A, 10) if b == 1 && word(2) > 1 => pick("in soul charge", "outside soul charge"),
        (0x138A, _) if arguments.len() == 3 => format!("if gauge {a} {is} from {b} to {}", word(2)),
        (0x15, 2) => pick("during the fight", "outside the fight"),
        (0x16, _) => format!("if the round {is} over"),
        (0x19, _) => pick("after a knockout", "without a knockout"),
        (0x40, _) => pick("with life left", "with no life left"),
        (0x41, _) => pick("if a transition is queued", "if no transition is queued"),
        (0x8F, _) if arguments.len() > 1 => format!("if move {b:#x} {is} queued"),
        (0x6F | 0x72, _) => format!("if the fighter {is} ahead in life"),
        (0x70 | 0x71, _) => format!("if the fighter {is} behind in life"),
        (0x13B9, _) => format!("if life {is} low"),
        (0x13BE, _) => format!("if the opponent's life {is} low"),
        (0x13DA, _) => pick("in training", "outside training"),
        (0x13DC, _) => pick("online", "offline"),
        _ => format!("{} {}", pick("if", "unless"), asked(question, arguments)),
    }
}

fn flag(flag: i16) -> String {
    let name = match flag {
        0x02 => "crouching",
        0x03 => "down",
        0x04 => "in the air",
        0x0A => "in a guard impact",
        0x0B => "reacting",
        0x0C => "in block stun",
        0x0E => "in hit stun",
        0x15 => "attacking",
        0x16 => "throwing",
        0x19 => "launched",
        0x1A => "in active frames",
        0x1F => "at a wall",
        0x23 => "invisible",
        0x28 => "out of the ring",
        _ => return format!("under flag {flag:#x}"),
    };
    name.into()
}

/// A pattern's low byte asks for any of its buttons, and the next for all of its own.
fn buttons(pattern: i16) -> String {
    let letters = |bits: u8, joint| {
        let held = ["A", "B", "K", "G"].into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0);
        held.map(|(_, letter)| letter).collect::<Vec<_>>().join(joint)
    };
    let [all, any] = pattern.to_be_bytes();
    match (letters(all, "+"), letters(any, "/")) {
        (all, any) if all.is_empty() == any.is_empty() => format!("{all} with {any}"),
        (all, any) => all + &any,
    }
}

fn directions(clauses: &[i16]) -> String {
    let met = (1..=9).filter(|it| clauses.iter().all(|clause| meets(Pad::NEUTRAL.towards(*it), *clause)));
    let digits: Vec<_> = met.map(|digit| digit.to_string()).collect();
    if digits.is_empty() {
        format!("{clauses:#x?}").replace(char::is_whitespace, "")
    } else {
        digits.join("/")
    }
}
