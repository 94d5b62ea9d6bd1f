#include "app/cli/command.h"

int main(int argc, char **argv) { return lozenge::cli::runCommandLine(argc, argv).value_or(0); }
