//! The battle manager's dependency graph: which subsystem's tick feeds which.

lux_core::named_enum! {
    /// A subsystem in the graph that `LuxBattleManager_BuildActorDependencyGraph` at `0x1403F8A20` builds.
    #[doc(alias = "LuxBattleManager_BuildActorDependencyGraph_At28")]
    pub enum Subsystem: "subsystem" {
        CommonInput => "common_input",
        PauseController => "pause_controller",
        ShortcutController => "shortcut_controller",
        ReplayPlayer => "replay_player",
        FrameInput => "frame_input",
        FrameInputLog => "frame_input_log",
        ReplayRecorder => "replay_recorder",
        TimeManager => "time_manager",
        Charas => "charas",
        SpecialtyVfxManager => "specialty_vfx_manager",
        VfxInstanceManager => "vfx_instance_manager",
        StageActorManager => "stage_actor_manager",
        ColorFade => "color_fade",
        StageInfinity => "stage_infinity",
    }
}

impl Subsystem {
    /// The subsystems that depend directly on this one's tick.
    pub const fn feeds(self) -> &'static [Self] {
        use Subsystem::*;
        match self {
            CommonInput => &[PauseController, ShortcutController],
            ReplayPlayer => &[FrameInput],
            FrameInput => &[FrameInputLog],
            FrameInputLog => &[ReplayRecorder],
            TimeManager => &[Charas, VfxInstanceManager, StageActorManager, ColorFade, StageInfinity],
            SpecialtyVfxManager => &[VfxInstanceManager, ColorFade],
            _ => &[],
        }
    }

    /// Everything that depends on this one, directly or not, in an order in which they can tick.
    /// A hook that stops this subsystem alone leaves all of these running.
    pub fn downstream(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&other| self.reaches(other))
    }

    fn reaches(self, other: Self) -> bool {
        self.feeds().iter().any(|&next| next == other || next.reaches(other))
    }
}
