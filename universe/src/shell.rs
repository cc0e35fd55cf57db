//! Words a command for the user's shell: PowerShell on Windows, and `sh` or its kin elsewhere.

use universe_base::plain_text::escape;

/// Runs `words` with `variable` set to `value`, and leaves nothing set.
pub(crate) fn command_with(variable: &str, value: &str, words: &[String]) -> String {
    let quote = if cfg!(windows) { quote_for_powershell } else { quote_for_sh };
    let words: Vec<String> = words.iter().map(|word| quote(word)).collect();
    let (value, command) = (quote(value), words.join(" "));
    escape(&if cfg!(windows) {
        // `finally` runs after Ctrl-C too.
        format!(
            "try {{ $env:{variable}={value}; & {command} }} finally {{ $env:{variable}=$null }}"
        )
    } else {
        format!("{variable}={value} {command}")
    })
}

fn quote_for_sh(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// PowerShell takes curly quotes for straight ones. One that is doubled stands for itself.
fn quote_for_powershell(word: &str) -> String {
    let mut quoted = String::from("'");
    for character in word.chars() {
        if matches!(character, '\'' | '‘' | '’' | '‚' | '‛') {
            quoted.push(character);
        }
        quoted.push(character);
    }
    quoted + "'"
}
