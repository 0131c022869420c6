<drawing><shape kind="box"/><shape kind="circle" label="sun"><radius>2</radius></shape><shape kind="box"><side>3</side></shape></drawing>
