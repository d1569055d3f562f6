from causegraph.cli.main import main

main()
