import Platform
import Rows
import Support
import Testing

@testable import SQLite

/// `.db` files as other programs see and write them.
@Suite struct StoredTableTests {
    private let folder = Scratch()
    private var path: String { folder.path + "/a.db" }

    /// Runs statements as another program would, and returns the last one's rows.
    @discardableResult
    private func sqlite(_ statements: String...) throws -> [[SQLValue]] {
        let database = try Database(File(path), creating: true, patience: Patience(seconds: 5))
        return try statements.map { try database.run($0) }.last ?? []
    }

    @Test func valuesAreStoredPlainly() async throws {
        _ = await VerbBench.run(
            "save \(path)", over: #"[{"id":7,"zip":"007","len":2.5,"ok":true,"tags":["a"],"none":null}]"#)
        #expect(
            try sqlite("select * from rows") == [
                [.integer(7), .text("007"), .real(2.5), .integer(1), .text(#"["a"]"#), .null]
            ])
        #expect(try sqlite("select distinct version from _apish_columns") == [[.integer(1)]])
    }

    @Test func anotherProgramsTableKeepsItsDefaultsAndGeneratedColumns() async throws {
        try sqlite("create table rows (n integer, made text default 'now', twice as (n * 2))")
        let outcome = await VerbBench.run("save \(path) --append | load \(path)", over: #"[{"n":"2"}]"#)
        #expect(outcome.out == #"{"n":2,"made":"now","twice":4}"#)
    }

    @Test(arguments: [
        ("(n integer)", #"[{"n":"007"}]"#, "--append", "would change `007`"),
        ("(n any)", #"[{"n":"007"}]"#, "--append", "would change `007`"),
        ("(n integer)", #"[{"n":" 007"}]"#, "--append", "would change ` 007`"),
        ("(n real)", #"[{"n":9007199254740993}]"#, "--append", "would change `9007199254740993`"),
        ("(n unique on conflict ignore)", #"[{"n":1},{"n":1}]"#, "--append", "UNIQUE"),

    ])
    func whatATableWouldLoseIsRefused(table: String, rows: String, option: String, words: String) async throws {
        try sqlite("create table rows " + table)
        let outcome = await VerbBench.run("save \(path) \(option)", over: rows)
        #expect(outcome.status == 2 && outcome.said.contains(words), "\(outcome.said)")
        #expect(try sqlite("select * from rows").isEmpty)
    }

    @Test func aKeyNamedAsTheRowsNumberMisleadsNoMerge() async throws {
        _ = await VerbBench.run("save \(path)", over: #"[{"_rowid_":1,"k":"a"},{"_rowid_":1,"k":"b"}]"#)
        _ = await VerbBench.run("save \(path) --merge k", over: #"[{"_rowid_":5,"k":"a"}]"#)
        #expect(try sqlite("select * from rows") == [[.integer(5), .text("a")], [.integer(1), .text("b")]])
    }

    @Test func anInfinityIsNotLoadedAsNull() async throws {
        try sqlite("create table rows (n)", "insert into rows values (1e999)")
        #expect(await VerbBench.run("load \(path)", pages: []).said.contains("infinite"))
    }

    @Test func mergesIntoAnotherProgramsTableAndKeepsItsIDs() async throws {
        try sqlite(
            "create table boats (id integer primary key, name text not null, len real)",
            "insert into boats values (5, 'a', 1.5), (6, 'b', null)")
        let rows = #"[{"name":"b","len":2.5},{"name":"c","len":3.5}]"#
        _ = await VerbBench.run("save \(path) table=boats --merge name", over: rows)
        #expect(
            await VerbBench.run("load \(path) table=boats | to csv", pages: []).out
                == "id,name,len 5,a,1.5 6,b,2.5 7,c,3.5")
    }

    @Test func aRowThatTheTableRefusesUndoesTheWholeSave() async throws {
        try sqlite("create table rows (n check (n < 3))")
        let outcome = await VerbBench.run("save \(path) --append", over: #"[{"n":1,"more":1},{"n":3}]"#)
        #expect(outcome.status == 2 && outcome.said.contains("CHECK"))
        #expect(
            try sqlite("select count(*) from rows union all select count(*) from pragma_table_info('rows')") == [
                [.integer(0)], [.integer(1)],
            ])
    }

    @Test(arguments: ["load FILE", "save FILE", "save FILE --append"]) func aLaterVersionIsLeftAlone(stage: String)
        async throws
    {
        _ = await VerbBench.run("save \(path)", over: #"[{"n":1}]"#)
        try sqlite("update _apish_columns set version = 2")
        let outcome = await VerbBench.run(stage.replacing("FILE", with: path), over: #"[{"n":2}]"#)
        #expect(outcome.status != 0 && outcome.said.contains("a later apish"))
        #expect(try sqlite("select n from rows") == [[.integer(1)]])
    }

    @Test func anotherProgramCanReadWhatWasAddedToItsTable() async throws {
        try sqlite("create table rows (ok boolean, tags text, n text, state text default 'new')")
        let rows = #"[{"ok":true,"tags":["a"],"n":0.30000000000000004},{"ok":false,"state":"old"}]"#
        _ = await VerbBench.run("save \(path) --append", over: rows)
        #expect(
            try sqlite("select * from rows") == [
                [.integer(1), .text(#"["a"]"#), .text("0.30000000000000004"), .text("new")],
                [.integer(0), .null, .null, .text("old")],
            ])
    }

    @Test func aRowThatATriggerSkipsUndoesTheSave() async throws {
        try sqlite(
            "create table rows (n)",
            "create trigger t before insert on rows when new.n = 2 begin select raise(ignore); end")
        let outcome = await VerbBench.run("save \(path) --append", over: #"[{"n":1},{"n":2}]"#)
        #expect(outcome.status == 2 && outcome.said.contains("trigger"))
        #expect(try sqlite("select * from rows").isEmpty)
    }
}
