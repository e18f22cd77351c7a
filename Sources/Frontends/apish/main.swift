import Application
import CPlatform
import Essentials

tune_heap()
Application.setUpProcess()
let application: Application = .init(environment: ProcessInfo.processInfo.environment)
// Nothing is left in a buffer, and the exit handlers of libcurl's libraries would race with its thread.
_exit(application.main(arguments: Array(CommandLine.arguments.dropFirst())))
