// swift-tools-version: 6.0

import PackageDescription

#if os(macOS)
    // ./build-xcframework makes it.
    let engine = Target.binaryTarget(name: "CPlurisnake", path: "CPlurisnake.xcframework")
#else
    // The linker has to be told where libplurisnake is: -Xlinker -L…
    let engine = Target.systemLibrary(name: "CPlurisnake")
#endif

let package = Package(
    name: "Plurisnake",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: [.library(name: "Plurisnake", targets: ["Plurisnake"])],
    targets: [
        engine,
        .target(name: "Plurisnake", dependencies: ["CPlurisnake"]),
        .testTarget(name: "PlurisnakeTests", dependencies: ["Plurisnake"]),
    ]
)
