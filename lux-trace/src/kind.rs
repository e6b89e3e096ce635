use lux_core::names;

use crate::name::{NameError, name_or_number};

lux_core::named_enum! {
    /// How a trail looks. `None` draws no trail, and `Auto` leaves the choice to the engine. A
    /// leading `P` marks a trail of particles alone.
    #[doc(alias = "ELuxTraceKindId")]
    pub enum TrailKind: "trail kind" {
        None => "none",
        Auto => "auto",
        Normal => "normal",
        Tube => "tube",
        Line => "line",
        Thunder => "thunder",
        Wind => "wind",
        Flame => "flame",
        Light => "light",
        Pflame => "pflame",
        Psmoke => "psmoke",
        Pburn => "pburn",
        Plight => "plight",
        PflameL => "pflame_l",
        PsmokeL => "psmoke_l",
        PburnL => "pburn_l",
        PlightL => "plight_l",
        Pdust => "pdust",
        PdustL => "pdust_l",
        Paura => "paura",
        PauraL => "paura_l",
        Spark => "spark",
        FireS => "fire_s",
        Pthunder => "pthunder",
        Pwind => "pwind",
        Lightsaber => "lightsaber",
        Kick => "kick",
        UltimateEdge => "ultimate_edge",
        UltimateCalibur => "ultimate_calibur",
        NormalS => "normal_s",
        NormalM => "normal_m",
        NormalL => "normal_l",
        PthunderPink => "pthunder_pink",
        PthunderRed => "pthunder_red",
        ChargeNormalS => "charge_normal_s",
        ChargeNormalM => "charge_normal_m",
        ChargeNormalL => "charge_normal_l",
        ChargePflame => "charge_pflame",
        ChargePthunder => "charge_pthunder",
        ChargePthunderPink => "charge_pthunder_pink",
        ChargePthunderRed => "charge_pthunder_red",
        Ce01 => "ce_01",
        Ce02 => "ce_02",
        Ce03 => "ce_03",
        Sp01 => "sp_01",
        Sp02 => "sp_02",
        Sp03 => "sp_03",
        Sp04 => "sp_04",
    }
}

impl TrailKind {
    /// Reads a number or a name, with or without the game's `TRC_KIND_` before it.
    pub fn parse(text: &str) -> Result<Self, NameError> {
        const PREFIX: &str = "trc_kind_";
        let text = match text.split_at_checked(PREFIX.len()) {
            Some((prefix, name)) if names::same(prefix, PREFIX) => name,
            _ => text,
        };
        let number = name_or_number("trail kind", text, &Self::ALL.map(Self::name), Self::Sp04 as u16)?;
        Ok(Self::ALL[usize::from(number)])
    }
}
