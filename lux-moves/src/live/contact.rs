//! Whether an attack reaches its opponent. There is no geometry: the attack's row and the defender's
//! posture and guard decide.

use super::fighter::Fighter;
use super::flags;
use super::happening::{Contact, ContactResult};
use super::lane::{LaneId, stage};
use super::world::ContactRule;
use crate::attack::{Attack, Posture};
use crate::move_id::MoveId;
use crate::pad::Pad;

/// The steps for which a hit or a block stops both fighters.
pub const HITSTOP: u32 = 4;

/// The game's table from a reaction's id to its script is unpublished. A hit's id is taken as an index
/// into the scripts before the guards', and a block has one script for each posture.
const REACTIONS: u16 = 0x2000;
const FLINCH: MoveId = MoveId(0x2001);
const STANDING_GUARD: MoveId = MoveId(0x2366);
const CROUCHING_GUARD: MoveId = MoveId(0x2377);

/// The end of the attacker's attack, if this step ends it. It keeps [`flags::ACTIVE`] up to date.
pub(super) fn judge(attacker: &mut Fighter, defender: &Fighter, rule: ContactRule) -> Option<Contact> {
    let lane = *attacker.lane(LaneId::Action);
    let is_spent = [flags::HIT, flags::BLOCKED].iter().any(|flag| attacker.flags.has(*flag));
    attacker.flags.set(flags::ACTIVE, false);
    let attack =
        attacker.attack().filter(|it| !is_spent && lane.stage != stage::ENTERED && !it.is_empty())?;
    if lane.whole_frame() < attack.active.0 {
        return None;
    }
    let result = if lane.first_frame_passed() <= attack.active.1 {
        // A script may pick a later variant after a miss.
        attacker.flags.set(flags::MISSED, false);
        attacker.flags.set(flags::ACTIVE, true);
        result(attack, defender, rule)?
    } else if attacker.flags.has(flags::MISSED) {
        return None;
    } else {
        attacker.flags.set(flags::MISSED, true);
        // A move that was entered after its active frames never swung.
        (lane.entry_frame as i16 <= attack.active.1).then_some(ContactResult::Whiff)?
    };
    let (damage, stun, hitstop) = match result {
        ContactResult::Whiff => (0, 0, 0),
        ContactResult::Block => (0, attack.block_stun, HITSTOP),
        ContactResult::Hit => (attack.damage, attack.hit_stun, HITSTOP),
        ContactResult::Counter => (attack.damage, attack.counter_stun, HITSTOP),
    };
    Some(Contact { result, damage, stun, hitstop, attack })
}

/// `None` while it touches nothing.
fn result(attack: Attack, defender: &Fighter, rule: ContactRule) -> Option<ContactResult> {
    let posture = posture(defender);
    let reaches_the_upright = attack.hits(Posture::Standing) || attack.hits(Posture::Crouching);
    match rule {
        ContactRule::Whiff => None,
        ContactRule::Auto if !attack.hits(posture) || is_out_of_reach(defender) => None,
        ContactRule::Auto if is_guarding(defender) && attack.is_blocked(posture) => {
            Some(ContactResult::Block)
        }
        ContactRule::Auto if is_about_to_strike(defender) => Some(ContactResult::Counter),
        ContactRule::Auto => Some(ContactResult::Hit),
        _ if !reaches_the_upright => None,
        ContactRule::Block => Some(ContactResult::Block),
        ContactRule::Hit => Some(ContactResult::Hit),
        ContactRule::Counter => Some(ContactResult::Counter),
    }
}

fn is_out_of_reach(fighter: &Fighter) -> bool {
    fighter.flags.has(flags::THROWING)
}

fn is_about_to_strike(fighter: &Fighter) -> bool {
    let is_spent = [flags::HIT, flags::BLOCKED, flags::MISSED].iter().any(|flag| fighter.flags.has(*flag));
    fighter.attack().is_some() && !is_spent
}

/// Whether its pad decides its guard and posture.
fn is_free(fighter: &Fighter) -> bool {
    let is_busy =
        if fighter.attack().is_some() { !fighter.has_recovered() } else { fighter.flags.has(flags::BUSY) };
    let is_off_its_feet =
        [flags::DOWN, flags::JUMPING, flags::LAUNCHED].iter().any(|flag| fighter.flags.has(*flag));
    !is_off_its_feet && (fighter.flags.has(flags::BLOCK_STUN) || !is_busy && fighter.stun <= 1.0)
}

fn is_guarding(fighter: &Fighter) -> bool {
    fighter.pad().has(Pad::G) && is_free(fighter) && !fighter.is_back_turned()
}

fn posture(fighter: &Fighter) -> Posture {
    let is_crouching =
        if is_guarding(fighter) { fighter.pad().is_down() } else { fighter.flags.has(flags::CROUCHING) };
    if fighter.flags.has(flags::JUMPING) || fighter.flags.has(flags::LAUNCHED) {
        Posture::Airborne
    } else if fighter.flags.has(flags::DOWN) {
        Posture::Down
    } else if is_crouching {
        Posture::Crouching
    } else {
        Posture::Standing
    }
}

/// The script with which the defender reacts.
pub(super) fn reaction(contact: &Contact, defender: &Fighter) -> Option<MoveId> {
    let script = |id: u16| {
        Some(MoveId(REACTIONS.saturating_add(id))).filter(|id| (FLINCH..STANDING_GUARD).contains(id))
    };
    Some(match contact.result {
        ContactResult::Whiff => return None,
        ContactResult::Block if posture(defender) == Posture::Crouching => CROUCHING_GUARD,
        ContactResult::Block => STANDING_GUARD,
        ContactResult::Hit => script(contact.attack.hit_reaction).unwrap_or(FLINCH),
        ContactResult::Counter => script(contact.attack.counter_reaction).unwrap_or(FLINCH),
    })
}
