//! Gives the Windows executable its icon and its manifest.

/// A double click opens no console. `src/window/windows/console.rs` has the rest.
const MANIFEST: &str = r#"<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<application xmlns="urn:schemas-microsoft-com:asm.v3">
<windowsSettings>
<consoleAllocationPolicy xmlns="http://schemas.microsoft.com/SMI/2024/WindowsSettings">detached</consoleAllocationPolicy>
</windowsSettings>
</application>
</assembly>"#;

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    // The program works without them, so a missing resource compiler must not stop the build.
    if let Err(error) = resources.set_icon("assets/icon.ico").set_manifest(MANIFEST).compile() {
        println!(
            "cargo::warning=arclab.exe gets no icon or manifest, as the resource compiler failed: {error}"
        );
    }
}
