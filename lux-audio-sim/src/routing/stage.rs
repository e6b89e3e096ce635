use lux_core::{CueId, SheetType, Side};

use super::table::record;
use super::{PartsEvent, Requests, Routing, Unrouted};
use crate::{CueRequest, Family};

lux_core::named_enum! {
    /// What the ground under a fighter is made of.
    pub enum GroundMaterial: "ground material" {
        Stone => "stone",
        Pebble => "pebble",
        Wood => "wood",
        Soil => "soil",
        Water => "water",
        Grass => "grass",
        Net => "net",
        Metal => "metal",
        Carpet => "carpet",
        Ice => "ice",
        Lava => "lava",
        Sand => "sand",
        Wet => "wet",
        Earthenware => "earthenware",
        Armor => "armor",
        Meat => "meat",
        /// A puddle.
        Mizutamari => "mizutamari",
        Default => "default",
        Tokage => "tokage",
        Dora => "dora",
        Wooddoll => "wooddoll",
        Lazer => "lazer",
    }
}

record! {
    /// A row of `StageMaterialSoundTable`.
    pub struct MaterialSound {
        /// The ground.
        pub material: GroundMaterial,
        /// The motion, such as `walk` or `touch_down`.
        pub on: PartsEvent,
        /// Its cue in the sheet `ground`.
        pub cue: CueId,
    }
    MaterialSound keyed by (material: GroundMaterial, on: PartsEvent)
}

impl Routing {
    /// What the fighters walk on.
    pub fn ground(&self) -> GroundMaterial {
        let listed = || self.stage_materials.rows().iter().map(|row| row.material);
        let fallback = || listed().min_by_key(|material| *material != GroundMaterial::Default);
        self.ground.or_else(fallback).unwrap_or(GroundMaterial::Default)
    }

    /// A fighter's footstep or landing on a material.
    pub fn foley(
        &self,
        side: Side,
        material: GroundMaterial,
        on: PartsEvent,
    ) -> Result<CueRequest, Unrouted> {
        let row = self.stage_materials.get((material, on)).ok_or(Unrouted::StageMaterial(material, on))?;
        Ok(CueRequest { side: Some(side), family: Family::Foley, sheet: SheetType::Ground, cue: row.cue })
    }

    /// The stage's background sounds, from the bank that
    /// `LuxObject_CreateAsyncLoader_StageBGSE_ACB_RegisterAndAppend` at `0x14042D3D0` loads.
    #[doc(alias = "BGSE")]
    pub fn ambience(&self) -> Result<Requests, Unrouted> {
        let request =
            |&cue| CueRequest { side: None, family: Family::Ambience, sheet: SheetType::BackGround, cue };
        super::requests(self.ambience.iter().map(request)).ok_or(Unrouted::Ambience)
    }
}
