crate::named_enum! {
    /// How well a rule is supported. None of these means that it was checked against the game.
    pub enum Standing: "standing" {
        /// Stated by the SC6 Modding Docs.
        Documented => "documented",
        /// Taken from the game's own reflection data.
        Reflected => "reflected",
        /// Found by later modding work, or Unreal Engine 4's known behaviour.
        Reported => "reported",
        /// Lux's choice, where no source speaks.
        Assumed => "assumed",
        /// Sources disagree.
        Disputed => "disputed",
    }
}
