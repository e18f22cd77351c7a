import Failures
import ModuleKit

extension Call {
    /// Throws unless all that the call uses is declared open to assistants.
    package func checkIsOpenToAssistants(allowingWrites: Bool) throws {
        if let use = options.first(where: { !$0.option.isOpenToAssistants }) {
            throw Failure(UsageProblem.closedToAssistants(use.option.spelling), at: use.span)
        }
        if let upload = bindings.first(where: { $0.form == .upload }) {
            throw Failure(UsageProblem.closedToAssistants("an upload"), at: upload.words.covering)
        }
        guard case .request(_, let command) = target, command.form == .declared else {
            guard has(.openToAssistants) else { throw Failure(UsageProblem.closedToAssistants("`\(name)`"), at: span) }
            return
        }
        guard onlyReads || allowingWrites else { throw Failure(UsageProblem.writeByAssistant(name), at: span) }
    }
}
