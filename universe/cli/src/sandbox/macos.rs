//! `sandbox-exec` confines the program. Paths are its parameters, so that none needs quoting.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rustix::process::Resource;

use super::Access;

pub const CURE: &str = "It needs /usr/bin/sandbox-exec, which cannot be used from inside another \
sandbox. Run this command in Terminal, or in a virtual machine with Linux";

/// The linker is in one of the developer's folders, and `xcode_select_link` says in which.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* file-map-executable
  (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero")
  (literal "/private/var/db/xcode_select_link") (literal "/private/etc/ssl/openssl.cnf")
  (literal "/Library/Preferences/com.apple.dt.Xcode.plist")
  (subpath "/bin") (subpath "/usr/bin") (subpath "/usr/lib") (subpath "/usr/libexec")
  (subpath "/usr/share") (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes")
  (subpath "/Library/Apple") (subpath "/Library/Developer") (subpath "/Library/Fonts")
  (subpath "/private/var/db/dyld") (subpath "/private/var/select")
  (subpath "/opt/homebrew/Cellar") (subpath "/usr/local/Cellar")
  (regex #"^/Applications/Xcode[^/]*\.app(/|$)"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-write* file-map-executable (subpath (param "WRITE")))
(deny file-write-create (vnode-type SYMLINK))
"#;

pub fn confined(program: &Path, access: &Access) -> Result<Command> {
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_owned());
    let mut define = |name: &str, path: &Path| {
        let mut definition = OsString::from(format!("{name}="));
        definition.push(path);
        command.arg("-D").arg(definition);
    };
    define("WRITE", &access.write);
    for (index, path) in access.read.iter().enumerate() {
        define(&format!("READ{index}"), path);
        profile +=
            &format!("(allow file-read* file-map-executable (subpath (param \"READ{index}\")))\n");
    }
    command.args(["-p", &profile]).arg(program);
    Ok(command)
}

/// macOS has a low limit of its own for each user.
pub fn most_tasks() -> Option<(Resource, u64)> {
    None
}
