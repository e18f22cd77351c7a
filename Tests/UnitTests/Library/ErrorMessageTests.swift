import JSON
import ModuleKit
import Testing

@Suite struct ErrorMessageTests {
    @Test(
        arguments: [
            (
                #"{"type":"about:blank","title":"Invalid","status":400,"invalid-params":[{"name":"age","reason":"too low"}]}"#,
                "Invalid; age: too low"
            ),
            (
                #"{"name":["Required.","Too short."],"non_field_errors":["Closed."]}"#,
                "name: Required.; name: Too short.; Closed."
            ),
            (#"{"owner":{"email":["Invalid."]}}"#, "owner.email: Invalid."), (#"{"id":["Taken."]}"#, "id: Taken."),
            (
                #"{"detail":[{"type":"missing","loc":["body","name"],"msg":"Required","input":{"a":"b"}},{"loc":["query","n"],"msg":"Too big"}]}"#,
                "body.name: Required; query.n: Too big"
            ),
            (
                #"{"errors":[{"status":"422","title":"Invalid","detail":"Too short","source":{"pointer":"/data/name"}}]}"#,
                "/data/name: Invalid: Too short"
            ),
            (
                #"{"error":{"code":400,"message":"Bad","details":[{"fieldViolations":[{"field":"size","description":"negative"}]}]}}"#,
                "Bad; size: negative"
            ),
            (#"{"error":"invalid_grant","error_description":"Expired"}"#, "invalid_grant: Expired"),
            (#"{"status":404,"ok":false}"#, nil),
        ] as [(String, String?)])
    func givesEveryReasonWithItsField(body: String, message: String?) throws {
        #expect(try JSON(parsing: body).errorMessage == message)
    }

    @Test func countsTheReasonsThatItLeavesOut() {
        let body: JSON = ["errors": JSON(array: (1...45).map { JSON("e\($0)") })]
        #expect(body.errorMessage?.hasSuffix("e40; and 5 more") == true)
    }
}
