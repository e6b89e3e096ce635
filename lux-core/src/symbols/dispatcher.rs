//! Where the dispatcher is, from the design notes of the sc6-rollback mod.

super::rows::symbols! { RollbackDesign;
    Data {
        0x14470D188 "g_pLuxVfxDispatcher" [reported()]
            "Points to the dispatcher, through which the battle plays sounds and effects.";
        0x14337C4F8 "VfxDispatcher_Vtable" [reported()] "That dispatcher's virtual table, of 41 slots.";
    }
}
