// The part of Foundation that apish needs, and the C library.
//
// On Linux, the rest of Foundation brings 38 MB of Unicode data, and slows the start of every program that links it.
// macOS has all of it, so `make test` also compiles with ALL_OF_FOUNDATION, where a clash of names shows.
#if canImport(FoundationEssentials) && !ALL_OF_FOUNDATION
    @_exported import FoundationEssentials
    @_exported import Glibc
#else
    @_exported import Foundation
#endif
