return { levels = { "Levels/*.level" } }
