from myopia.cli.main import main

main()
