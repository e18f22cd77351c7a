import Application
import CPlatform
import Essentials
import Platform

tune_heap()
Application.setUpProcess()
let application: Application = .init(environment: Environment.inherited)
// Nothing is left in a buffer, and the exit handlers of libcurl's libraries would race with its thread.
_exit(application.main(arguments: Array(CommandLine.arguments.dropFirst())))
