from golem_mcp.cli import main

main(prog_name="golem-mcp")
