from waypoints.cli import main

main()
