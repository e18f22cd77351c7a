import CPCRE2
import Failures
import Text

/// A regular expression that a user typed. PCRE2 runs it, since Swift's own cannot be stopped.
package final class Pattern {
    /// About a tenth of a second.
    private static let stepLimit: UInt32 = 20_000_000
    private static let largestStack: Int = 32 << 20

    private let text: String
    private let code: OpaquePointer
    private let match: OpaquePointer?
    private let context: OpaquePointer? = pcre2_match_context_create_8(nil)
    private let stack: OpaquePointer? = pcre2_jit_stack_create_8(32 << 10, Pattern.largestStack, nil)

    package init(_ text: String) throws {
        var (error, offset): (Int32, Int) = (0, 0)
        let options = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C
        guard let code = pcre2_compile_8(text, text.utf8.count, options, &error, &offset, nil) else {
            pcre2_match_context_free_8(context)
            pcre2_jit_stack_free_8(stack)
            throw Failure(ValueProblem.badPattern(text, reason: Self.message(for: error)))
        }
        self.text = text
        self.code = code
        match = pcre2_match_data_create_from_pattern_8(code, nil)
        // Where this fails, the interpreter runs the pattern.
        pcre2_jit_compile_8(code, UInt32(PCRE2_JIT_COMPLETE))
        pcre2_jit_stack_assign_8(context, nil, UnsafeMutableRawPointer(stack))
        pcre2_set_match_limit_8(context, Self.stepLimit)
    }

    deinit {
        pcre2_match_data_free_8(match)
        pcre2_match_context_free_8(context)
        pcre2_jit_stack_free_8(stack)
        pcre2_code_free_8(code)
    }

    package func isFound(in subject: Bytes) throws -> Bool {
        let result =
            subject.baseAddress.map { pcre2_match_8(code, $0, subject.count, 0, 0, match, context) }
            ?? pcre2_match_8(code, "", 0, 0, 0, match, context)
        guard result >= PCRE2_ERROR_NOMATCH else { throw Failure(ValueProblem.patternTooSlow(text)) }
        return result >= 0
    }

    /// The first group of the first match, or the whole match if the pattern has no group.
    package func firstGroup(in subject: Bytes) throws -> String? {
        guard try isFound(in: subject), let offsets = pcre2_get_ovector_pointer_8(match) else { return nil }
        let group = pcre2_get_ovector_count_8(match) > 1 ? 1 : 0
        let (start, end) = (offsets[group * 2], offsets[group * 2 + 1])
        // A group that took no part has offsets of all ones.
        return (0...max(end, 0)).contains(start) ? String(decoding: subject[start..<end], as: UTF8.self) : nil
    }

    private static func message(for error: Int32) -> String {
        String(unsafeUninitializedCapacity: 256) { max(Int(pcre2_get_error_message_8(error, $0.baseAddress, 256)), 0) }
    }
}
