import Application
import CPlatform
import Foundation

tune_heap()
let application: Application = Application(environment: ProcessInfo.processInfo.environment)
// Nothing is left in a buffer, and the exit handlers of libcurl's libraries would race with its thread.
_exit(application.main(arguments: Array(CommandLine.arguments.dropFirst())))
