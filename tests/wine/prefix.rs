//! A Windows of a test's own: a Wine prefix, a virtual display and a window manager.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::desktop::{Desktop, RED, Running, eventually};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// `ARCLAB_EXE`, or else a fresh debug build.
pub static EXE: LazyLock<PathBuf> = LazyLock::new(|| {
    std::env::var_os("ARCLAB_EXE").map(PathBuf::from).unwrap_or_else(|| {
        let built = Command::new(env!("CARGO")).args(["build", "--target", TARGET]).status().unwrap();
        assert!(built.success(), "cannot build for {TARGET}");
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(TARGET).join("debug/arclab.exe")
    })
});

pub struct Wine {
    _manager: Running,
    pub desktop: Desktop,
}

impl Wine {
    pub fn new() -> Self {
        let desktop = Desktop::new(&[]);
        let mut openbox = desktop.command("openbox");
        openbox.env("HOME", desktop.home.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let wine = Self { _manager: Running(openbox.spawn().expect("openbox is not installed")), desktop };
        fs::copy(&*EXE, wine.path("arclab.exe")).unwrap();
        wine.run(&["wineboot", "--init"]);

        // Rust's standard library needs this one function, which Wine 8 has under another name.
        let library = wine.path("prefix/drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            fs::write(wine.path("random.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
                .unwrap();
            let mut gcc = wine.desktop.command("x86_64-w64-mingw32-gcc");
            assert!(gcc.args(["-shared", "random.def", "-o"]).arg(library).status().unwrap().success());
        }
        // The last scene goes where `Desktop` looks for it.
        let settings = wine.path("prefix/drive_c/users/user/AppData/Roaming/arclab");
        fs::create_dir(wine.path("arclab")).unwrap();
        std::os::unix::fs::symlink(wine.path("arclab"), settings).unwrap();
        wine
    }

    /// In the folder where programs start.
    pub fn path(&self, name: &str) -> PathBuf {
        self.desktop.home.path().join(name)
    }

    fn host_command(&self, program: &str) -> Command {
        let mut command = self.desktop.command(program);
        command
            .env("HOME", self.desktop.home.path())
            .env("USER", "user")
            .env("WINEPREFIX", self.path("prefix"));
        command.env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = self.host_command("wine");
        command.args(words);
        command
    }

    pub fn run(&self, words: &[&str]) {
        assert!(self.command(words).status().expect("Wine is not installed").success(), "{words:?}");
    }

    /// Starts arclab with a console of its own, as a double click does.
    pub fn start(&self, arguments: &[&str]) -> Running {
        Running(self.command(&["start", "/wait", "arclab.exe"]).args(arguments).spawn().unwrap())
    }

    pub fn open_window(&self, arguments: &[&str]) -> Running {
        let app = self.start(arguments);
        eventually(|| self.desktop.find(RED));
        self.desktop.xdotool("search --sync --onlyvisible --name ^arclab$ windowactivate --sync sleep 1");
        app
    }

    pub fn set_scale(&self, percent: u32) {
        let (key, dpi) = (r"HKCU\Control Panel\Desktop", (96 * percent / 100).to_string());
        self.run(&["reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", &dpi, "/f"]);
    }

    pub fn ask_xdotool(&self, script: &str) -> String {
        let output = self.desktop.command("xdotool").args(script.split_whitespace()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// One for each window.
    pub fn programs_on_show(&self) -> Vec<&str> {
        let count =
            |program| self.ask_xdotool(&format!("search --onlyvisible --class {program}")).lines().count();
        ["arclab.exe", "conhost.exe"].into_iter().flat_map(|program| vec![program; count(program)]).collect()
    }
}

impl Drop for Wine {
    /// Ends the programs of this prefix, and of no other.
    fn drop(&mut self) {
        for option in ["--kill", "--wait"] {
            let _ = self.host_command("wineserver").arg(option).status();
        }
    }
}
