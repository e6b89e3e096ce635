//! The values that single rules take.

use lux_core::TICKS_PER_SECOND;

lux_core::named_enum! {
    /// The kinds of battle rule.
    #[doc(alias = "ELuxBattleRuleType")]
    pub enum RuleType: "rule type" {
        Normal => "normal",
        Training => "training",
        Story => "story",
    }
}

lux_core::named_enum! {
    /// A switch under `BattleRule`.
    pub enum SpecialRule: "special rule" {
        /// When on, fighters do not slip.
        SlipOut => "slip_out",
        NoRingOut => "no_ring_out",
        /// When on, no round ends.
        Endless => "endless",
        DamageUp => "damage_up",
        BlowUp => "blow_up",
    }
}

impl SpecialRule {
    /// The rule's key under `BattleRule`.
    pub const fn key(self) -> &'static str {
        match self {
            Self::SlipOut => "SlipOut",
            Self::NoRingOut => "NoRingOut",
            Self::Endless => "Endless",
            Self::DamageUp => "DamageUp",
            Self::BlowUp => "BlowUp",
        }
    }
}

/// Which special rules are on. By default none is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SpecialRules(pub(crate) [bool; SpecialRule::ALL.len()]);

impl SpecialRules {
    /// Whether `rule` is on.
    pub const fn contains(self, rule: SpecialRule) -> bool {
        self.0[rule as usize]
    }
}

/// The length of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeLimit {
    /// The timer never runs out. The tree holds -1.
    Infinite,
    /// This many seconds.
    Seconds(u32),
}

impl TimeLimit {
    /// The limit for a value of `ChangeBattleTime`'s enum: 0 is infinite, and 1 to 5 are 99, 60, 45, 30
    /// and 15 seconds.
    pub const fn from_enum(value: u8) -> Option<Self> {
        Some(match value {
            0 => Self::Infinite,
            1 => Self::Seconds(99),
            2 => Self::Seconds(60),
            3 => Self::Seconds(45),
            4 => Self::Seconds(30),
            5 => Self::Seconds(15),
            _ => return None,
        })
    }

    /// How many frames the round lasts, saturating; `None` if for ever.
    pub const fn frames(self) -> Option<u32> {
        match self {
            Self::Infinite => None,
            Self::Seconds(seconds) => Some(seconds.saturating_mul(TICKS_PER_SECOND)),
        }
    }
}
