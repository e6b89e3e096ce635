//! The offsets and sizes on the battle manager page.

super::rows::symbols! { BattleManager;
    "ALuxBattleManager" {
        0x050 "ConfigTable" [disputed()] "The config tree. Later work finds it on the launcher only.";
        0x098 "GameState" "The object that Update_Impl reads its input processor from.";
        0x140 "MoveComponent" [conflict()]
            "A lazy slot by the page's summary; its text says that no move provider is reached this way.";
        0x388 "BattleCharaClass" "The class that fighters are spawned from, and not a fighter.";
        0x390 "PlayerCharas" "The array of fighters.";
        0x398 "NumPlayerCharas" "How many fighters there are.";
        0x3A0 "PendingMoveCommandType" [disputed()]
            "1 to play and 2 to stop. Later work gives the staged command to the command player.";
        0x3A8 "PendingMoveCommandParam" [conflict()] "The staged player. The slot map has Camera here.";
        0x3B0 "PendingMoveCommandData" [conflict()]
            "The staged move, 0x18 bytes or more, which would cover EventListener.";
        0x3E0 "SavedLuxorPhotographyAllowed" "The photography flag, kept while a move plays.";
        0x400 "AxisValues" [disputed()] "The axis buffer. Later work finds time scales in it, not input.";
        0x408 "AxisCount" [conflict()] "The buffer's length. The slot map has WeaponEventHandler here.";
        0x410 "AxisInhibitFlags" [conflict()]
            "A byte that zeroes each axis. The slot map has PauseTicker here.";
        0x418 "AxisInhibitCount" "How many of those bytes there are.";
        0x420 "AxisXAccumulator" [conflict()] "Decays to 0. The slot map has PauseController here.";
        0x424 "AxisYAccumulator" [conflict()] "Decays to 0. The slot map's PauseController covers it.";

        0x3A8 "Camera" [conflict()] "Subsystem. The layout table has PendingMoveCommandParam here.";
        0x3B8 "EventListener" [conflict()] "Subsystem. The layout table's PendingMoveCommandData covers it.";
        0x3C8 "VFxEventHandler" "Subsystem: events of effects.";
        0x3D8 "SoundEventHandler" "Subsystem: events of sound.";
        0x3E8 "StageEventHandler" "Subsystem: events of the stage.";
        0x3F8 "TraceEventHandler" "Subsystem: events of traces.";
        0x408 "WeaponEventHandler" [conflict()]
            "Subsystem, whose ReceiveGetWeaponTip gives nothing. The layout table has AxisCount here.";
        0x410 "PauseTicker" [conflict()]
            "Subsystem that ticks handlers in a pause. The layout table has AxisInhibitFlags here.";
        0x420 "PauseController" [conflict()]
            "Subsystem; ticks in a pause. The layout table has AxisXAccumulator here.";
        0x430 "ShortcutController" "Subsystem: shortcuts.";
        0x440 "CommonInput" "Subsystem: polls input; ticks in a pause.";
        0x450 "FrameInput" "Subsystem: each frame's input; ticks in a pause.";
        0x460 "FrameStream" "Subsystem: the stream of frames.";
        0x478 "FrameInputLog" [conflict()]
            "Subsystem: the replay cursor, which the page says a pause both halts and keeps ticking.";
        0x480 "ReplayRecorder" "Subsystem: records replays.";
        0x488 "ReplayPlayer" "Subsystem: plays replays.";
        0x490 "TrainingManager" "Subsystem of training.";
        0x498 "GaugeTypeChanger" "Subsystem of training: gauges.";
        0x4A0 "PositionResetter" "Subsystem of training: positions.";
        0x4A8 "DummyCustomizer" "Subsystem of training: the dummy.";
        0x4B0 "AICustomizer" "Subsystem of training: the CPU.";
        0x4B8 "KeyRecorder" "Subsystem of training: recorded input.";
        0x4C0 "MoveCommandPlayer" "Subsystem: runs command scripts, and may hold the capsules.";
        0x4C8 "TrainingReplayPlayer" "Subsystem of training: playback.";
        0x4D0 "DramaticVoice" "Subsystem: persona lines.";
        0x4D8 "MissionManager" "Subsystem: missions.";
        0x4E0 "MissionResultDemo" "Subsystem: a mission's result scene.";
        0x4E8 "TutorialManager" "Subsystem: tutorials; ticks in a pause.";
        0x4F0 "VariableAI" "Subsystem: the adjustable CPU.";
        0x4F8 "TimeManager" "Subsystem: battle time, upstream of fighters, stage and effects.";
        0x500 "StageActorManager" "Subsystem: the stage's actors.";
        0x508 "VFxInstanceManager" "Subsystem: spawns effects, trails among them.";
        0x510 "StageInfinityManager" "Subsystem: endless stages.";
        0x518 "ColorFadeManager" "Subsystem: colour fades.";
        0x520 "Sound" "Subsystem: fades, ducking and ambience; ticks in a pause.";
        0x528 "PlayerDataWatcher" "Subsystem: watches the players' data.";
        0x530 "HUDManager" "Subsystem: the HUD.";
        0x538 "SpecialtyVFxManager" "Subsystem: special effects.";
        0x540 "SpecialtySEManager" "Subsystem: special sounds.";
        0x548 "SubtitleManager" "Subsystem: subtitles.";
        0x550 "AchievementChecker" "Subsystem: achievements.";
        0x558 "RealtimeMultiplayManager" "Subsystem: online play.";

        0x12F3 "GlobalAxisInhibit" "Zeroes every axis while set.";
        0x1420 "BattleMPC" [conflict()]
            "Material parameters. GameState, which is checked to be a manager, has MoveCommandPlayer here.";
        0x1450 "Provider" [conflict()] "Shared move and weapon data. GameState has InputProcessor here.";
        0x1458 "ProviderRefCount" [conflict()] "Its reference counts. GameState has InputProcessorRef here.";
        0x1463 "MoveState" "5 while playing and 6 while stopping.";
    }
    "GameState" {
        0x1420 "MoveCommandPlayer" [conflict()] "Holds the two timers. The manager has BattleMPC here.";
        0x1450 "InputProcessor" [conflict()] "The source of the axes. The manager has Provider here.";
        0x1458 "InputProcessorRef" [conflict()]
            "Its reference counts. The manager has ProviderRefCount here.";
    }
    "BattleManagerOwner" {
        0x8AE "HasAxisInput" "Set when axis 4 is above 0.";
    }
    "InputProcessor" {
        0x18 "GetPrimaryYAxis" [vtable()] "Gives the main Y axis.";
        0xB0 "GetAxis" [vtable()] "Gives an axis.";
        0xE0 "GetPlayer" [vtable()] "Gives one player's input.";
    }
    "Provider" {
        0x10 "IsValid" [vtable()] "Whether the provider can be used.";
        0xE0 "GetSubProviderByIndex" [vtable()] "Gives one of its parts.";
        0x100 "GetDefaultSubProvider" [vtable()] "Gives its default part.";
    }
    "ProviderRefCount" {
        0x08 "WeakCount" [conflict()]
            "FRefCountBox, said to have the same layout, has the strong count here.";
        0x0C "StrongCount" [conflict()]
            "FRefCountBox, said to have the same layout, has the weak count here.";
    }
    "UWorld" {
        0x140 "OwningGameInstance" "The ULuxGameInstance.";
    }
    "ULuxGameInstance" {
        0x140 "MoveProvider" [stale()] "Holds the float 1.0 on this build, and no pointer.";
        0x220 "sizeof" [size()] "The game instance.";
    }
    "ALuxBattleChara" {
        0x30 "MoveTables" "The array of FMoveTable that PlayMove indexes.";
        0x38 "MoveTableCount" "How many tables there are.";
        0x16E6 "MotionInputFlag16" "Set while the fighter is not walking; it pauses nothing.";
        0x3500 "TimeScale" "The fighter's own time scale, which dilation falls through to.";
        0x680 "GetWeaponData" [vtable().unconfirmed()] "Slot 208. It seems to use the manager's Provider.";
        0x690 "GetBoneDataSharedPtr" [vtable().unconfirmed()] "Slot 210. It seems to use the same.";
        0x698 "GetBoneDataSharedPtr_2" [vtable().unconfirmed()] "Slot 211. It seems to use the same.";
    }
    "FMoveTable" {
        0x00 "Entries" "The array of MoveEntry.";
        0x08 "Count" "How many entries there are.";
        0x10 "sizeof" [size()] "One table of moves.";
    }
    "MoveEntry" {
        0x00 "Id" "The move's id.";
        0x08 "Definition" "What PlayMoveDirect takes.";
        0x18 "sizeof" [size()] "One move of a table.";
    }
    "FLuxMoveCommandPlayer" {
        0xCF0 "nPostATKRemainingDelayFrames" [also("vmCtx")] "Counts down the 1 to 5 frames after an attack.";
        0x2080 "TimeDilation" [also("vmCtx")] "This script machine's dilation.";
    }
    "ALuxBattleFrameInputLog" {
        0x3A4 "MasterClock" "The replay master clock, which the replay clock gate pins.";
        0x3A8 "RecordedFrames" "The frames of the recording.";
        0x3C0 "InputCache" "Each slot's input in an online match.";
        0x4404 "DoubleTickGuard" "Stops a second tick in one frame.";
        0x4480 "InboundPackets" "The queue of packets received.";
    }
    "FLuxBattleKeyRecorderSlot" {
        0x0C "sizeof" [size()] "One recorded input: a duration, a wait and a move.";
    }
    "SetBattlePauseParams" {
        0x10 "sizeof" [size()] "The flag, the pause type and a world context.";
    }
    "FLuxDataTablePath" {
        0x00 "Vtable" "Always PTR_FUN_143D81E88.";
        0x08 "pNodeRef" "The node that the path stands on.";
        0x10 "pRefCountBox" "That node's FRefCountBox.";
        0x18 "sizeof" [size()] "A cursor into the config tree.";
    }
    "FRefCountBox" {
        0x08 "StrongCount" [conflict()] "The manager's ProviderRefCount has the weak count here.";
        0x0C "WeakCount" [conflict()] "The manager's ProviderRefCount has the strong count here.";
        0x10 "Node" "What is counted.";
        0x18 "sizeof" [size()] "A node's reference counts.";
    }
    "FLuxDataNode" {
        0x08 "TypeTag" "In the inner value: 3 for a number, 5 for an array and 6 for an object.";
        0x10 "Number" "In the inner value: a double.";
    }
    "ULuxUIBattleLauncher" {
        0x50 "Cache" "The setting for the next start.";
        0x158 "ContextA" "From the start parameter.";
        0x15C "ContextB" "From the start parameter.";
        0x160 "Object" "From the start parameter.";
    }
    "FUIBattleLauncherStartParam" {
        0x00 "ContextA" "32 bits for the launcher to keep.";
        0x04 "ContextB" "32 more.";
        0x08 "Object" "A weak object pointer.";
        0x10 "sizeof" [size()] "What Start takes.";
    }
}
