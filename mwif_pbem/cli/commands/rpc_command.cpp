#include "mwif_pbem/cli/commands/commands.h"
#include "mwif_pbem/rpc/pipe_server.h"
#include "mwif_pbem/rpc/reference.h"

namespace mwif::cli {

void add_rpc_command(Command program) {
  const Command command = program.command(
      "rpc", "Take calls from another program, in JSON-RPC 2.0 on the standard input and output");
  auto& describes = command.request<bool>();
  command.flag("--reference", describes, "Only print every method, in Markdown");
  command.runs([&describes](Run& run) {
    run.out().silence();
    if (!(describes ? run.out().console().results(rpc::reference())
                    : rpc::serve_pipe(run.settings()))) {
      refuse("file", "cannot write the output");
    }
  });
}

}  // namespace mwif::cli
