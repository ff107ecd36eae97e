//! No console after a double click.
//!
//! arclab stays a console program, because a prompt in cmd or PowerShell does not wait for any
//! other kind or see its exit code. From Windows 11 24H2 its manifest keeps a console from being
//! made. On earlier versions one is made, and closed here.

use std::io::{self, IsTerminal};

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::w;

/// Closes a console that was made for this process alone. A shell's console is left as it is.
pub fn close_if_ours() {
    let streams =
        [(STD_OUTPUT_HANDLE, io::stdout().is_terminal()), (STD_ERROR_HANDLE, io::stderr().is_terminal())];
    let mut processes = [0; 2];
    // SAFETY: the list is given with its length, and null is how Windows says "no stream".
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 && FreeConsole() != 0 {
            // A closed handle's number may be given to the next file that is opened.
            for (stream, _) in streams.into_iter().filter(|(_, was_console)| *was_console) {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// Shows why the window did not open, if standard error leads nowhere that outlasts the process.
pub fn alert_if_unheard(message: &str) {
    close_if_ours();
    let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
    // SAFETY: any handle may be asked for its type, and both strings end in a zero.
    unsafe {
        if GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN {
            MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("arclab"), MB_ICONERROR);
        }
    }
}
