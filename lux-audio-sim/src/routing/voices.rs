use lux_core::{Character, CueId, Side};

use super::table::record;
use super::{Routing, Row, Table, Unrouted};
use crate::{CueRequest, Family, Persona, PersonaId, VoiceBank};

record! {
    /// A row of a voice conversion table.
    pub struct VoiceConversion {
        /// The cue as authored.
        pub from: CueId,
        /// The cue to play instead.
        pub to: CueId,
        /// The one fighter that the row is for. It wins over a row for everyone.
        #[serde(default)]
        pub character: Option<Character>,
        /// The fighter's bank that holds the new cue.
        #[serde(default)]
        pub bank: VoiceBank,
    }
    VoiceConversion keyed by (from: CueId, character: Option<Character>)
}

record! {
    /// A row of the conversion table of one dramatic scenario.
    pub struct LineConversion {
        /// The line's cue as authored.
        pub from: CueId,
        /// The cue to play instead.
        pub to: CueId,
    }
    LineConversion keyed by (from: CueId)
}

record! {
    /// A row of `Creation_VoiceConvTable`.
    pub struct CreationVoice {
        /// The parent voice, as chosen in the creation mode's type window.
        pub voice: u32,
        /// The cue as authored.
        pub from: CueId,
        /// That voice's cue.
        pub to: CueId,
    }
    CreationVoice keyed by (voice: u32, from: CueId)
}

impl Row for Persona {
    type Key = PersonaId;
    const KEY_FIELDS: &'static str = "id";

    fn key(&self) -> PersonaId {
        self.id
    }
}

impl Routing {
    /// A move's voice line, after conversion. The first table with a row decides: a created fighter's,
    /// then an NPC's, then the general one. Without a row the cue stays as authored.
    pub fn voice(&self, side: Side, character: Option<Character>, cue: CueId) -> CueRequest {
        if let Ok(created) = self.creation(side, cue) {
            return CueRequest::voice(side, created.cue);
        }
        let convert = |table: &Table<VoiceConversion>| {
            let row = table.get((cue, character)).or_else(|| table.get((cue, None)))?;
            Some(CueRequest { sheet: row.bank.of(side).sheet(), ..CueRequest::voice(side, row.to) })
        };
        let as_npc = if self.fighter(side).npc { convert(&self.b5_npc_voices) } else { None };
        as_npc.or_else(|| convert(&self.voice_conversion)).unwrap_or(CueRequest::voice(side, cue))
    }

    /// A line in a created fighter's own voice.
    #[inline]
    pub fn creation(&self, side: Side, cue: CueId) -> Result<CueRequest, Unrouted> {
        let voice = self.fighter(side).creation_voice.ok_or(Unrouted::NotCreated(side))?;
        let row = self.creation_voices.get((voice, cue)).ok_or(Unrouted::CreationVoice { voice, cue })?;
        Ok(CueRequest { family: Family::Creation, ..CueRequest::voice(side, row.to) })
    }

    /// The persona with this id.
    pub fn persona(&self, id: PersonaId) -> Result<&Persona, Unrouted> {
        self.personas.get(id).ok_or(Unrouted::Persona(id))
    }

    /// A line from [`DramaticVoice::step`](crate::DramaticVoice::step), after the conversion table that
    /// personas 8, 17 and 56 each have.
    pub fn dramatic(&self, persona: PersonaId, line: CueRequest) -> CueRequest {
        let table = match persona.0 {
            8 => &self.dv08_voices,
            17 => &self.dv17_voices,
            56 => &self.dv56_voices,
            _ => return line,
        };
        table.get((line.cue,)).map_or(line, |row| CueRequest { cue: row.to, ..line })
    }
}
