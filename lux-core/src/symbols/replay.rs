//! The freeze gates' sites on the replay system page.

use crate::gates::Gate;

super::rows::symbols! { ReplaySystem;
    Code {
        0x1403F8410 "LuxBattleChara_Tick_AdvanceReplayFrame_OrLocal" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 11. Feeds a fighter its recorded input, which moves the replay cursor.";
        0x1403FBDF0 "ALuxBattleFrameInputLog::TickActor" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 20. The input log's tick (LuxActor_Tick_CallVtable5f8), which moves the replay cursor.";
        0x1403FBF30 "LuxBattleManager_Tick_MainStateMachine_At1461" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 21. Runs the catch-up loop, and checks whether the round is over.";
        0x1403D0590 "ALuxBattleChara::TickActor" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 22. A fighter's own tick: hair, the weapon's mesh, the soul charge gauge and montages.";
        0x1404865B0 "ALuxDemoHumanActor::TickActor" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 22b. A fighter's tick in a replay's cinematics, which animates before it calls site 22.";
        0x140486C60 "APreviewHumanActor::TickActor" [site_of(Gate::Actor).also("ActorTickGate")]
            "Site 22c. The same for a fighter in a menu's preview.";
        0x1403FE520 "LuxBattleManager_Tick_SimulationLoop_UpdateInputAndRoundState"
            "The catch-up loop, which runs once for each frame of the master clock's lead.";
    }
    "ALuxBattleChara" {
        0x3510 "SlowMotionSelector"
            "A float. Below 0, dilation is blended slow motion and ignores the freeze byte.";
    }
}
