//! Commands that are suggested to the user.

/// A `shieldwall` command, quoted so that sh, cmd and PowerShell all read it alike, where they can.
pub fn command(words: &[impl AsRef<str>]) -> String {
    let quoted = words.iter().map(|word| quoted(word.as_ref(), cfg!(windows)));
    ["shieldwall".into()].into_iter().chain(quoted).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str, is_windows: bool) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-+=.:/".contains(c) || (is_windows && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if is_windows || !word.contains(['"', '$', '`', '\\', '!']) {
        // cmd knows no other quotes.
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        shell_words::quote(word).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_bare_or_in_double_quotes_unless_sh_would_look_inside() {
        let words = ["ogre.vigor+=1", "action:gate", "my pack.yaml", "it's", r"C:\a\b.yaml", "$x"];
        let [unix, windows] =
            [false, true].map(|system| words.map(|word| quoted(word, system)).join(" "));
        assert_eq!(windows, r#"ogre.vigor+=1 action:gate "my pack.yaml" "it's" C:\a\b.yaml "$x""#);
        assert_eq!(shell_words::split(&unix).unwrap(), words);
        assert!(unix.starts_with(r#"ogre.vigor+=1 action:gate "my pack.yaml""#));
    }
}
