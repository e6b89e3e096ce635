use lux_audio_sim::{
    CueScheduler, DramaticEvent, DramaticTrigger, DramaticVoice, Ducking, LastPick, PaletteTween, PartsEvent,
    PersonaId, Player, RankedPool, SecondaryAction, SecondaryActionStack, SheetTable, Timeline,
    TimelineEntry,
};
use lux_core::Side::P1;
use lux_core::{BattleRng, DilatedTime, Dilation};
use serde_json::json;

use crate::routing_from;

#[test]
fn no_frame_of_the_audio_path_allocates() {
    let routing = routing_from(json!({
        "voice_conversion": [{ "from": 0x8000, "to": 1 }],
        "personas": [{ "id": 8, "lines": [{ "trigger": "soul_charge", "cue": 1, "limit": 0, "frames": 1 }] }],
        "ducking": [{ "source": "vo_1p", "target": "se_real", "send": 0.5, "hold": 9 }],
        "ranked": { "round_ready": [1, 2] },
        "part_sounds": [{ "category": "leg", "on": "run", "cue": 3 }],
        "p1": { "parts": [{ "category": "leg" }] },
    }));
    let persona = routing.persona(PersonaId(8)).unwrap();
    let entries =
        (0..100).map(|frame| TimelineEntry::at(frame, SecondaryAction::AnimNotify { group: 0, count: 3 }));
    let timeline = Timeline::new(DilatedTime(100.0), entries.collect(), vec![]).unwrap();
    let mut player = Player::new(SheetTable::default(), 0);
    player.ducking = Ducking::new(&routing.ducking).unwrap();
    let (mut scheduler, mut tween) = (CueScheduler::default(), PaletteTween::default());
    let (mut last, mut rng, mut dramatic) =
        (LastPick::default(), BattleRng::new(0), DramaticVoice::default());
    let mut started = 0;

    let measured = allocation_counter::measure(|| {
        tween.trigger(1.0, 200, 1).unwrap();
        for _ in 0..100 {
            let mut play = |request| started += usize::from(player.play(request).is_ok());
            let mut stack = SecondaryActionStack::default();
            tween.advance(Dilation::NORMAL);
            for entry in scheduler.step(&timeline, Dilation::NORMAL) {
                stack.submit(entry.payload).unwrap();
            }
            stack.drain(P1, &mut last, &mut rng, |request| play(routing.voice(P1, None, request.cue)));
            dramatic.notify(persona, DramaticEvent::new(DramaticTrigger::SoulCharge, None, 0));
            play(routing.dramatic(persona.id, dramatic.step(persona).unwrap()));
            play(routing.ranked(P1, RankedPool::RoundReady, 0).unwrap());
            routing.part_sounds(P1, PartsEvent::Run).unwrap().into_iter().for_each(play);
            player.end_tick(drop);
        }
    });
    assert_eq!((measured.count_total, started), (0, 400));
}
